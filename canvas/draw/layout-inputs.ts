import { isCardType } from '../../protocol/cards.ts'
import { DEVICES, isGeoType } from '../../protocol/vocabulary.ts'
import { NO_TITLE } from '../../shapes/layouts/members.ts'
import type { ShapeSpec } from '../mermaid/diagram.ts'
import { byZ, type Outline } from '../outline/outline.ts'
import { partName } from './part-name.ts'

/** Spells out what a call's layouts imply: frames for devices, texts for headings, and the look of what is in them. */

const DEVICE_SIZES = { phone: { w: 340, h: 620 }, browser: { w: 840, h: 520 } }
/** The field that gives each kind of heading. */
const HEADINGS = { column: 'columns', row: 'rows' } as const

export function withLayoutsSpelledOut(
  outline: Outline,
  given: ShapeSpec[],
): { shapes: ShapeSpec[]; remove: string[] } {
  const holders = new Set(given.map((shape) => shape.in))
  // A device that gets its first child becomes a frame, though the call does not name it.
  const devices = [...holders].flatMap((id) =>
    id && DEVICES.some((type) => type === outline.named(id)?.type) && !given.some((shape) => shape.id === id)
      ? { id }
      : [],
  )
  const framed = [...given, ...devices].map((shape) => asFrame(outline, shape, holders.has(shape.id)))
  const byId = new Map(framed.map((shape) => [shape.id, shape]))
  const layoutOf = (name = ''): unknown => {
    const layout = byId.get(name)?.layout ?? outline.named(name)?.style.layout
    return layout === 'free' ? undefined : layout
  }
  const isInDevice = (name: string | undefined, depth = 0): boolean => {
    const [spec, entry] = [byId.get(name!), outline.named(name ?? '')]
    const parent = spec?.in ?? outline.get(entry?.parent)?.name
    return (
      !!(spec?.extras?.device ?? entry?.style.device) ||
      (!!parent && depth < given.length + 8 && isInDevice(parent, depth + 1))
    )
  }

  const isListItem = ({ type = 'rectangle', in: frame }: ShapeSpec): boolean =>
    type === 'rectangle' && layoutOf(frame) === 'column'
  const hasIcons = framed.some((shape) => shape.icon && isListItem(shape))
  const [headings, remove]: [ShapeSpec[], string[]] = [[], []]
  const shapes = framed.map((shape): ShapeSpec => {
    const existing = outline.named(shape.id)
    const isGrid = layoutOf(shape.id) === 'grid'
    for (const heading of isGrid ? (['column', 'row'] as const) : []) {
      const texts = shape[HEADINGS[heading]]
      if (!Array.isArray(texts)) continue
      const earlier = outline
        .childrenOf(existing?.id ?? ('' as never))
        .filter(({ style }) => style.heading === heading)
        .toSorted(byZ)
      remove.push(...earlier.slice(texts.length).map(({ name }) => name))
      for (const [i, text] of texts.entries()) {
        const id = earlier[i]?.name ?? partName(shape.id, `${heading}${i + 1}`)
        const style = earlier[i] ? {} : ({ align: heading === 'row' ? 'end' : 'middle' } as const)
        headings.push({ id, type: 'text', text: text || ' ', in: shape.id, ...style, extras: { heading } })
      }
    }
    const spec = { ...shape, ...(isGrid && { rows: undefined }) }
    if (existing) return spec
    // Centred, the icons of a list would zigzag.
    if (
      (spec.type ?? 'rectangle') === 'rectangle' &&
      layoutOf(spec.in) === 'column' &&
      withIcons.has(spec.in)
    )
      spec.align ??= 'start'
    if (spec.type !== 'frame')
      return isInDevice(spec.in) && !isCardType(spec.type ?? '') ? { ...smallIn(spec), ...spec } : spec
    // Frames that only line things up show nothing. One that holds frames leaves the colours to those.
    const isUntitled = !spec.text && !spec.title && layoutOf(spec.id)
    const isBare = isUntitled && !spec.extras?.device && !(spec.color ?? spec.dash ?? spec.fill)
    const holdsFrames =
      layoutOf(spec.id) && framed.some((child) => child.in === spec.id && child.type === 'frame')
    return {
      ...((holdsFrames ?? false) || isBare || isInDevice(spec.id) ? { color: 'black' } : {}),
      ...(isBare ? { dash: 'none', fill: 'none' } : {}),
      ...spec,
      ...(isUntitled ? { text: NO_TITLE } : {}),
    } as ShapeSpec
  })
  return { shapes: [...shapes, ...headings], remove }
}

/** A screen's text is smaller than a diagram's. */
const smallIn = ({ type = 'rectangle' }: ShapeSpec): Partial<ShapeSpec> =>
  type === 'text' || isGeoType(type) ? { size: 's' } : {}

function asFrame(outline: Outline, shape: ShapeSpec, holdsShapes: boolean): ShapeSpec {
  const existing = outline.named(shape.id)
  const layout = shape.layout ?? (shape.columns === undefined || existing?.style.layout ? undefined : 'grid')
  const device = DEVICES.find((type) => type === (shape.type ?? existing?.type))
  if (device && (layout ?? (holdsShapes || existing?.type === 'frame'))) {
    const start =
      existing?.type === 'frame'
        ? {}
        : ({
            layout: 'column',
            ...(existing ? { w: existing.w, h: existing.h } : DEVICE_SIZES[device]),
          } as const)
    return {
      ...start,
      ...shape,
      ...(layout && { layout }),
      type: 'frame',
      extras: { ...shape.extras, device },
    }
  }
  return layout ? { ...shape, layout, type: shape.type ?? (existing ? undefined : 'frame') } : shape
}
