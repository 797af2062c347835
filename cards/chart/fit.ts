import type { Theme } from '../../protocol/themes.ts'
import type { Size } from '../look.ts'
import { createMeter } from './meter.ts'
import { type Picture, runSpec } from './run.ts'
import { CONCATS, recordIn, type Spec, viewsIn } from './spec.ts'
import { configFor } from './style.ts'

const LEAST: Size = { w: 240, h: 160 }
const LEAST_VIEW = 60
const PROBES = [120, 240] as const
const WRAP = 3

const isComposed = (view: Spec): boolean =>
  ['facet', 'repeat', ...CONCATS].some((key) => key in view) ||
  ['row', 'column', 'facet'].some((key) => key in recordIn(view.encoding))

/** A copy in which each view that has marks is of this size. The rows are shared. */
function withViewsOf(view: Spec, { w, h }: Size): Spec {
  const sized = { ...view }
  const wrapped = recordIn(view.encoding).facet
  if (wrapped)
    sized.encoding = { ...recordIn(view.encoding), facet: { columns: view.columns ?? WRAP, ...wrapped } }
  else if (Array.isArray(view.repeat) || view.concat || recordIn(view.facet).field) sized.columns ??= WRAP
  if (view.layer || viewsIn(view).length === 0) return { ...sized, width: w, height: h }
  if (view.spec) sized.spec = withViewsOf(recordIn(view.spec), { w, h })
  for (const key of CONCATS) {
    const views = view[key]
    if (Array.isArray(views)) sized[key] = views.map((child: Spec) => withViewsOf(child, { w, h }))
  }
  return sized
}

/** Draws a chart to fill `room`. The card sets the size, so the spec's own is ignored. */
export async function drawToFit(spec: Spec, labels: string[], room: Size, theme: Theme): Promise<Picture> {
  const w = Math.floor(Math.max(LEAST.w, room.w))
  const h = Math.floor(Math.max(LEAST.h, room.h))
  const spend = createMeter()
  const draw = (size: Size, autosize: Spec): Promise<Picture> =>
    // Vega writes into the rows that it is given.
    runSpec(
      { ...structuredClone(withViewsOf(spec, size)), autosize },
      configFor(theme, labels, size.w),
      spend,
    )
  if (!isComposed(spec)) return draw({ w, h }, { type: 'fit', contains: 'padding' })

  // Vega fits only a single view. The size of several is linear in that of each, so two trials give it.
  const [low, high] = PROBES
  const small = await draw({ w: low, h: low }, { type: 'pad' })
  const large = await draw({ w: high, h: high }, { type: 'pad' })
  const solve = (side: keyof Size, wanted: number): number => {
    const views = Math.max(1, Math.round((large[side] - small[side]) / (high - low)))
    return Math.max(LEAST_VIEW, Math.floor(low + (wanted - small[side]) / views))
  }
  return draw({ w: solve('w', w), h: solve('h', h) }, { type: 'pad' })
}
