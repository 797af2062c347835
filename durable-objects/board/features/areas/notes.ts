import type { Entry } from '../../../../canvas/outline/entry.ts'
import type { Outline } from '../../../../canvas/outline/outline.ts'
import { quote, words } from '../../../../protocol/wording.ts'
import type { Areas } from './areas.ts'

/** So that notes never crowd out the reading that they come with. */
const MOST_NOTES = 4

/** What people have said of the frames that these shapes are, or are in. */
export function areaNotesFor(areas: Areas, outline: Outline, entries: Entry[]): string[] {
  const all = areas.all()
  if (all.length === 0) return []
  const frames = new Set(
    entries.flatMap((entry) => [entry, ...outline.ancestorsOf(entry)]).map(({ id }) => id),
  )
  const lines = all
    .filter(({ shape }) => frames.has(shape))
    .map(({ shape, note, agent, author }) =>
      words(
        `area ${quote(outline.get(shape)!.name)}`,
        note && `note by ${quote(author)}: ${quote(note)}`,
        agent && `(a zone: what enters it is a job for ${quote(agent)})`,
      ),
    )
  return lines.length > MOST_NOTES
    ? [...lines.slice(0, MOST_NOTES), `and ${lines.length - MOST_NOTES} more areas, which listAreas has`]
    : lines
}
