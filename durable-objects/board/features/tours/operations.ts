import { union } from '../../../../shapes/geometry.ts'
import type { Entry } from '../../../../canvas/outline/entry.ts'
import type { Outline } from '../../../../canvas/outline/outline.ts'
import { inReadingOrder } from '../../../../canvas/outline/reading-order.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { idsOf, namesOf } from '../../../../protocol/lists.ts'
import type { Output } from '../../../../protocol/operations.ts'
import { FRAMES, type Tour } from '../../../../protocol/operations/tours.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../../protocol/wording.ts'
import type { Handler } from '../../core/handler.ts'
import type { ToursDeps } from './deps.ts'
import type { SavedTour } from './tours.ts'

/** The most shapes in all the stops of one tour, so that it fits a row. */
const MOST_SHAPES = 5000

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

/** A stop whose shapes have all gone is left out. */
function stopAt(entries: Entry[], text?: string): Tour['stops'] {
  const shown = entries.filter(({ page }) => page === entries[0]!.page)
  if (shown.length === 0) return []
  const shapes = shown.slice(0, LIMITS.linkedShapes).map(({ id, name }) => ({ id: name, record: id }))
  const area = union(shown.flatMap((entry) => [entry, entry.title ?? entry]))
  return [{ shapes, text, page: shown[0]!.page, area }]
}

const asItIsNow = (outline: Outline, { name, stops }: SavedTour): Tour => ({
  name,
  stops: stops.flatMap(({ shapes, text }) =>
    stopAt(
      shapes.flatMap((id) => outline.get(id) ?? []),
      text,
    ),
  ),
})

export const listTours: Handler<ToursDeps, 'listTours'> = async ({ outlines, records, tours }) => {
  const outline = await outlines.current()
  const stops = records.pages().flatMap(({ id }) => {
    const all = outline.childrenOf(id)
    const frames = inReadingOrder(all.filter(({ type }) => type === 'frame'))
    return frames.length > 0 ? frames.flatMap((frame) => stopAt([frame])) : stopAt(all)
  })
  return {
    tours: [
      ...tours.all().map((tour) => asItIsNow(outline, tour)),
      { name: FRAMES, stops: stops.slice(0, LIMITS.tourStops) },
    ],
  }
}

export const setTour: Handler<ToursDeps, 'setTour'> = async (
  { outlines, tours, idempotency },
  { name, stops },
  caller,
) => {
  if (isSame(name, FRAMES))
    throw new Problem('taken', "that is the tour of the board's frames. Choose another.", 'name')
  if (tours.all().filter((other) => !isSame(other.name, name)).length >= LIMITS.tours)
    throw new Problem('too_large', `A board has ${LIMITS.tours} tours at most. Remove one.`)
  if (stops.flatMap(({ shapes }) => shapes).length > MOST_SHAPES)
    throw new Problem('too_large', `a tour names ${MOST_SHAPES} shapes at most. Name their frames.`, 'stops')
  const outline = await outlines.current()
  const tour = {
    name,
    stops: stops.map(({ shapes, text }, i) => {
      const entries = shapes.map((shape, j) => outline.require(shape, `stops[${i}].shapes[${j}]`))
      if (new Set(entries.map(({ page }) => page)).size > 1)
        throw new Problem('bad_input', 'they are on different pages.', `stops[${i}].shapes`)
      return { shapes: idsOf(entries), text: text || undefined }
    }),
  }
  return idempotency.keep(caller, () => (tours.put(tour), asItIsNow(outline, tour)))
}

export const removeTour: Handler<ToursDeps, 'removeTour'> = ({ tours, idempotency }, { name }, caller) =>
  idempotency.once(caller, () => {
    if (!tours.remove(name))
      throw new Problem('not_found', `this board has no saved tour ${quote(name)}.`, 'name')
    return { removed: name }
  })

export const getPresentation = ({ tours }: ToursDeps): Output<'present'> => ({ presenting: tours.presenting })

/** Whoever presents takes over from the last who did. */
export const present: Handler<ToursDeps, 'present'> = (deps, { tour, stop = 0 }, { actor }) => {
  const { tours } = deps
  const names = [...namesOf(tours.all()), FRAMES]
  const name = tour && names.find((each) => isSame(each, tour))
  if (tour && !name)
    throw new Problem('not_found', `this board has no tour ${quote(tour)}.${didYouMean(tour, names)}`, 'tour')
  if (name) tours.presenting = { by: actor.name, tour: name, stop }
  else if (tours.presenting?.by === actor.name) tours.presenting = undefined
  return getPresentation(deps)
}
