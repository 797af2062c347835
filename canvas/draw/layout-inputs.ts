import { LIMITS } from '../../protocol/limits.ts'
import { DEVICES, isGeoType } from '../../protocol/vocabulary.ts'
import { NO_TITLE } from '../../shapes/layouts/members.ts'
import type { ShapeSpec } from '../mermaid/diagram.ts'
import { byZ, type Outline } from '../outline/outline.ts'
import { partName } from './part-name.ts'

const DEVICE_SIZES = { phone: { w: 340, h: 620 }, browser: { w: 840, h: 520 } }
/** The field that gives each kind of heading, and how its texts are aligned. */
const HEADINGS = [
  { heading: 'column', field: 'columns', align: 'middle' },
  { heading: 'row', field: 'rows', align: 'end' },
] as const

/** Spells out what a call's layouts imply: frames for devices, texts for headings, and the look of what is in them. */
export class LayoutInputs {
  readonly shapes: ShapeSpec[]
  /** The headings that a grid no longer has. */
  readonly remove: string[] = []
  private readonly byId: Map<string, ShapeSpec>

  constructor(
    private readonly outline: Outline,
    given: ShapeSpec[],
  ) {
    const holders = new Set(given.flatMap((shape) => shape.in ?? []))
    // A device that gets its first child becomes a frame, though the call does not name it.
    const devices = [...holders]
      .filter((id) => DEVICES.some((type) => type === outline.named(id)?.type))
      .flatMap((id) => (given.some((shape) => shape.id === id) ? [] : { id }))
    const all = [...given, ...devices].map((shape) => this.asFrame(shape, holders.has(shape.id)))
    this.byId = new Map(all.map((shape) => [shape.id, shape]))

    const framed = new Set(all.flatMap((shape) => (shape.type === 'frame' ? shape.in : [])))
    const hasIcons = all.some((shape) => shape.icon && this.isListItem(shape))
    const grids = all.filter(({ id }) => this.layoutOf(id) === 'grid')
    const styled = all.map((shape) => {
      const spec = grids.includes(shape) ? { ...shape, rows: undefined } : shape
      if (outline.named(spec.id)) return spec
      return spec.type === 'frame' ? this.newFrame(spec, framed.has(spec.id)) : this.newChild(spec, hasIcons)
    })
    this.shapes = [...styled, ...grids.flatMap((grid) => this.headingsOf(grid))]
  }

  private asFrame(shape: ShapeSpec, holdsShapes: boolean): ShapeSpec {
    const existing = this.outline.named(shape.id)
    const isFrame = existing?.type === 'frame'
    const layout =
      shape.layout ?? (shape.columns === undefined || existing?.style.layout ? undefined : 'grid')
    const device = DEVICES.find((type) => type === (shape.type ?? existing?.type))
    if (!device || !(layout ?? (holdsShapes || isFrame)))
      return layout ? { ...shape, layout, type: shape.type ?? (existing ? undefined : 'frame') } : shape
    const { w, h } = existing ?? DEVICE_SIZES[device]
    const spec = isFrame ? { ...shape, layout } : { w, h, ...shape, layout: layout ?? 'column' }
    return { ...spec, type: 'frame', extras: { ...shape.extras, device } }
  }

  private layoutOf(name = ''): string | undefined {
    const layout = this.byId.get(name)?.layout ?? this.outline.named(name)?.style.layout?.toString()
    return layout === 'free' ? undefined : layout
  }

  private isInDevice(name: string | undefined, depth = 0): boolean {
    if (!name || depth > LIMITS.nesting) return false
    const [spec, entry] = [this.byId.get(name), this.outline.named(name)]
    if (spec?.extras?.device ?? entry?.style.device) return true
    return this.isInDevice(spec?.in ?? this.outline.get(entry?.parent)?.name, depth + 1)
  }

  private isListItem({ type = 'rectangle', in: frame }: ShapeSpec): boolean {
    return type === 'rectangle' && this.layoutOf(frame) === 'column'
  }

  /** A frame with no title only lines things up, and is not seen. One that holds frames leaves the colours to those. */
  private newFrame(spec: ShapeSpec, holdsFrames: boolean): ShapeSpec {
    const hasLayout = this.layoutOf(spec.id) !== undefined
    const isUntitled = hasLayout && !spec.text && !spec.title
    const isBare = isUntitled && !(spec.extras?.device ?? spec.color ?? spec.dash ?? spec.fill)
    const isPlain = isBare || (hasLayout && holdsFrames) || this.isInDevice(spec.id)
    return {
      ...(isPlain && { color: 'black' }),
      ...(isBare && { dash: 'none', fill: 'none' }),
      ...spec,
      ...(isUntitled && { text: NO_TITLE }),
    }
  }

  /** Centred, the icons of a list would zigzag. A screen's text is smaller than a diagram's. */
  private newChild(spec: ShapeSpec, hasIcons: boolean): ShapeSpec {
    const { type = 'rectangle' } = spec
    const hasSize = type === 'text' || isGeoType(type)
    return {
      ...(hasIcons && this.isListItem(spec) && { align: 'start' }),
      ...(hasSize && this.isInDevice(spec.in) && { size: 's' }),
      ...spec,
    }
  }

  private headingsOf(grid: ShapeSpec): ShapeSpec[] {
    const existing = this.outline.named(grid.id)
    const children = existing ? this.outline.childrenOf(existing.id).toSorted(byZ) : []
    return HEADINGS.flatMap(({ heading, field, align }) => {
      const texts = grid[field]
      if (!Array.isArray(texts)) return []
      const earlier = children.filter(({ style }) => style.heading === heading)
      this.remove.push(...earlier.slice(texts.length).map(({ name }) => name))
      return texts.map((text, i): ShapeSpec => ({
        ...(earlier[i] ? { id: earlier[i].name } : { id: partName(grid.id, `${heading}${i + 1}`), align }),
        ...{ type: 'text', text: text || ' ', in: grid.id, extras: { heading } },
      }))
    })
  }
}
