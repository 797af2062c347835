import { LIMITS } from '../../../protocol/limits.ts'
import { sortedBy } from '../../../protocol/lists.ts'
import { type Head, isGeoType } from '../../../protocol/vocabulary.ts'
import { area, around, center, contains, distance, union, type Point } from '../../../shapes/geometry.ts'
import {
  type Alignment,
  type Connector,
  entryIn,
  type ForeignPage,
  type Item,
  type Omissions,
  plainLabel,
} from '../foreign-drawing.ts'
import { EXCALIDRAW_HEADS } from '../head-names.ts'
import { withLooseLabelsAdopted } from '../loose-labels.ts'
import { type Element, readElements } from './elements.ts'

const ALIGNMENTS: Record<string, Alignment> = {
  left: 'start',
  top: 'start',
  center: 'middle',
  middle: 'middle',
  right: 'end',
  bottom: 'end',
}
/** By Excalidraw's number for a font. Any other is a sans. */
const FONTS: Record<string, Item['font']> = { 1: 'draw', 5: 'draw', 3: 'mono', 8: 'mono' }
const USUAL_TYPE = 18

const styleOf = ({
  id,
  strokeColor,
  strokeStyle,
  roughness,
  opacity,
  link,
}: Element): Pick<Item, 'id' | 'link' | 'stroke' | 'opacity' | 'label' | 'fontSize' | 'dash'> => ({
  ...{ id, link, stroke: strokeColor, opacity: opacity / 100, label: [], fontSize: USUAL_TYPE },
  dash:
    strokeStyle === 'dashed' || strokeStyle === 'dotted' ? strokeStyle : roughness > 0 ? 'draw' : undefined,
})

/** `text` has the line breaks of its wrapping too. */
function labelOf(label: Element | undefined): Partial<Item> {
  if (!label) return {}
  const { text = '', originalText, fontSize, fontFamily, strokeColor: ink, textAlign, verticalAlign } = label
  return {
    label: plainLabel(originalText || text),
    fontSize,
    font: FONTS[fontFamily],
    ink,
    align: entryIn(ALIGNMENTS, textAlign),
    verticalAlign: entryIn(ALIGNMENTS, verticalAlign),
  }
}

function pointsOf({ x, y, points, angle }: Element): Point[] {
  const step = Math.ceil(points.length / LIMITS.points)
  const upright = points
    .filter((_, i) => i % step === 0)
    .map((point) => ({ x: x + point[0]!, y: y + point[1]! }))
  const middle = upright.length > 0 ? center(union(upright)) : { x, y }
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  return upright.map((point) => {
    const [dx, dy] = [point.x - middle.x, point.y - middle.y]
    return { x: middle.x + dx * cos - dy * sin, y: middle.y + dx * sin + dy * cos }
  })
}

const isCurved = ({ roundness, strokeSharpness, elbowed }: Element): boolean =>
  !elbowed && (!!roundness || strokeSharpness === 'round')

function itemOf(element: Element, label: Element | undefined, src: string | undefined): Item | undefined {
  const { type, x, y, width, height, angle, backgroundColor, fillStyle, customData } = element
  // A shape that was dragged out backwards has a negative size.
  const bounds = around({ x: x + width / 2, y: y + height / 2 }, { w: Math.abs(width), h: Math.abs(height) })
  const common = {
    ...styleOf(element),
    ...bounds,
    rotation: angle,
    fill: backgroundColor,
    isHatched: fillStyle !== 'solid',
  }
  switch (type) {
    case 'rectangle':
    case 'ellipse':
    case 'diamond':
    case 'embeddable':
    case 'iframe': {
      const own = customData?.drawroom
      const text = label
        ? labelOf(label)
        : { label: type === 'embeddable' ? plainLabel(element.link ?? '') : [] }
      const shape = [own?.type ?? '', type].find((each) => isGeoType(each) && each !== 'path') ?? 'rectangle'
      const rows = shape === 'entity' ? text.label?.slice(1).map(([run]) => run!.text) : undefined
      return {
        ...common,
        ...text,
        ...(rows && { rows, label: text.label!.slice(0, 1) }),
        type: shape as Item['type'],
        icons: own?.icon ? [own.icon] : undefined,
        holdsCaption: true,
      }
    }
    case 'frame':
    case 'magicframe':
      return { ...common, type: 'frame', label: plainLabel(element.name ?? 'Frame'), stroke: undefined }
    case 'text':
      return { ...common, ...labelOf(element), type, wraps: !element.autoResize, verticalAlign: 'middle' }
    case 'image':
      return src ? { ...common, type, content: src } : { ...common, type: 'placeholder', stroke: 'grey' }
    case 'line':
    case 'draw':
    case 'freedraw': {
      const points = pointsOf(element)
      if (points.length < 2) return undefined
      const isFilled =
        type !== 'freedraw' &&
        points.length > 3 &&
        distance(points[0]!, points.at(-1)!) < 8 &&
        (backgroundColor ?? 'transparent') !== 'transparent'
      return {
        ...common,
        ...union(points),
        rotation: 0,
        points,
        isCurved: isCurved(element),
        type: type === 'freedraw' ? 'pen' : isFilled && points.length < 200 ? 'path' : 'line',
      }
    }
    default:
      return undefined
  }
}

function connectorOf(element: Element, label: Element | undefined): Connector {
  const { startBinding, endBinding, startArrowhead, endArrowhead } = element
  const headOf = (name: string | null | undefined): Head =>
    name ? (entryIn(EXCALIDRAW_HEADS, name) ?? 'arrow') : 'none'
  return {
    ...{ ...styleOf(element), ...labelOf(label), points: pointsOf(element), isCurved: isCurved(element) },
    ...{
      from: startBinding?.elementId,
      to: endBinding?.elementId,
      head: headOf(endArrowhead),
      tail: headOf(startArrowhead),
    },
  }
}

export function readExcalidraw(file: string, omissions: Omissions): ForeignPage[] {
  const { elements: all, files } = readElements(file)
  const elements = all.flatMap((element) => (element && !element.isDeleted ? element : []))
  omissions.add('damaged element', 'left out', all.filter((element) => !element).length)
  const ids = new Set(elements.map(({ id }) => id))
  const labels = new Map(
    elements.flatMap((each) =>
      each.type === 'text' && ids.has(each.containerId!) ? [[each.containerId, each]] : [],
    ),
  )

  const page: ForeignPage = { name: '', items: [], connectors: [] }
  const groups = new Set<string>()
  const frames = sortedBy(
    elements
      .filter(({ type }) => type === 'frame')
      .slice(0, LIMITS.pageShapes)
      .map((each) => itemOf(each, undefined, undefined)!),
    area,
  )
  for (const element of elements) {
    const { id, type, containerId, groupIds, frameId, fileId = '' } = element
    if (labels.get(containerId) === element || (type === 'text' && !element.text?.trim())) continue
    if (element.customData?.drawroom.type === 'badge') continue
    if (type === 'arrow' && element.points.length > 1) {
      page.connectors.push(connectorOf(element, labels.get(id)))
      continue
    }
    const src = entryIn(files, fileId)?.dataURL?.match(/^data:.*/s)?.[0]
    const item = itemOf(element, labels.get(id), src)
    if (type === 'image' && !src) omissions.add('image', 'that the file does not hold drawn as a placeholder')
    if (!item) omissions.add('element', 'of an unknown kind, or with no points, left out')
    if (!item) continue
    // The groups are listed from the innermost.
    let parent =
      type === 'frame'
        ? frames.find((frame) => area(frame) > area(item) && contains(frame, item))?.id
        : frameId
    for (const group of groupIds.toReversed().map((each) => `group ${each}`)) {
      if (!groups.has(group))
        page.items.push({
          ...item,
          id: group,
          type: 'group',
          label: [],
          link: undefined,
          rotation: 0,
          opacity: 1,
          icons: undefined,
          parent,
        })
      groups.add(group)
      parent = group
    }
    page.items.push({ ...item, parent })
  }
  return [withLooseLabelsAdopted(page)]
}
