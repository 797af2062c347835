import {
  type Editor,
  getArrowBindings,
  type Group2d,
  type Mat,
  type TLArrowShape,
  type TLShape,
  toRichText,
  type VecLike,
} from 'tldraw'
import { isCard } from '../../cards/record.ts'
import { LABEL_PADDING, labelStyleOf } from '../editor/label-style.ts'
import { type Point, type Rect, union } from '../../shapes/geometry.ts'
import { richTextOf } from '../schema.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'
import { setText } from '../text/set-text.ts'
import type { ArrowEntry, Entry } from './entry.ts'

const MOST_HULL_POINTS = 32

/** The room that a frame's title takes in a picture, or in a tab that is zoomed out to 60%. */
export const FRAME_TITLE = { fontSize: 20, height: 32, padding: 8 }

export const titleWidth = (title: string): number =>
  setText(toRichText(title), { family: 'sans', fontSize: FRAME_TITLE.fontSize, lineHeight: 1 }).naturalWidth +
  FRAME_TITLE.padding

const round = (n: number): number => Math.round(n * 64) / 64 + 0
const pointsOf = (toPage: Mat, points: VecLike[]): Point[] =>
  toPage.applyToPoints(points).map(({ x, y }) => ({ x: round(x), y: round(y) }))
const rounded = ({ x, y, w, h }: Rect): Rect => ({ x: round(x), y: round(y), w: round(w), h: round(h) })

export const typeOf = (shape: TLShape): string =>
  shape.type === 'geo' ? shape.props.geo : shape.type === 'draw' ? 'pen' : shape.type

/** Measures a shape that is in the editor. */
export function measureEntry(editor: Editor, shape: TLShape, name: string): Entry {
  const toPage = editor.getShapePageTransform(shape)
  const { x, y } = toPage.point()
  const { diagram, flow } = shape.meta
  const entry: Entry = {
    id: shape.id,
    name,
    type: typeOf(shape),
    page: editor.getAncestorPageId(shape)!,
    parent: shape.parentId,
    z: shape.index,
    text: textOf(editor, shape),
    style: styleOf(shape, toPage.rotation()),
    ...rounded({ x, y, w: 0, h: 0 }),
    ...(isCard(shape) && {
      card: { title: shape.props.title, summary: shape.props.summary, isCut: shape.props.whole !== '' },
    }),
    // A person's copy of a diagram's shape has the same meta but another name, and is not in the diagram.
    ...(typeof diagram === 'string' &&
      name.startsWith(diagram) && { diagram, flow: typeof flow === 'string' ? flow : undefined }),
  }
  try {
    return { ...entry, ...geometryOf(editor, shape, toPage) }
  } catch {
    // tldraw's validators pass some shapes that it cannot draw, such as a stroke with corrupt points.
    // One of them must not make the board unreadable: it is listed at its origin, where it can be removed.
    return entry
  }
}

function geometryOf(editor: Editor, shape: TLShape, toPage: Mat): Partial<Entry> {
  const bounds = rounded(editor.getShapePageBounds(shape)!)
  if (!Number.isFinite(bounds.x + bounds.y + bounds.w + bounds.h)) throw new RangeError('No bounds')
  if (shape.type === 'arrow') {
    const arrow = arrowOf(editor, shape, toPage)
    const spill = arrow.label && spillOf(editor, shape, arrow.label.w)
    return { ...rounded(union([bounds, arrow.label ?? bounds])), arrow, spill }
  }
  if (shape.type === 'frame') {
    const title = titleWidth(shape.props.name.trim() || 'Frame')
    const h = FRAME_TITLE.height
    return { ...bounds, title: rounded({ x: bounds.x, y: bounds.y - h, w: Math.min(title, bounds.w), h }) }
  }
  if (shape.type !== 'geo') return bounds
  const spill = spillOf(editor, shape, shape.props.w)
  const [body, text] = editor.getShapeGeometry<Group2d>(shape).children
  const label =
    text && plainTextOf(shape.props.richText).trim()
      ? rounded(union(pointsOf(toPage, text.vertices)))
      : undefined
  if (shape.props.geo === 'rectangle' && toPage.rotation() === 0) return { ...bounds, spill, label }
  const { vertices } = body!
  const step = Math.ceil(vertices.length / MOST_HULL_POINTS)
  const hull = vertices.filter((_, i) => i % step === 0)
  return { ...bounds, spill, label, hull: pointsOf(toPage, hull) }
}

function arrowOf(editor: Editor, shape: TLArrowShape, toPage: Mat): ArrowEntry {
  const [body, label] = editor.getShapeGeometry<Group2d>(shape).children
  const { start, end } = getArrowBindings(editor, shape)
  return {
    from: start?.toId,
    to: end?.toId,
    path: pointsOf(toPage, body!.vertices),
    label: label && rounded(union(pointsOf(toPage, label.vertices))),
    routing: typeof shape.meta.routing === 'string' ? shape.meta.routing : undefined,
  }
}

function spillOf(editor: Editor, shape: TLShape & { type: 'geo' | 'arrow' }, width: number): Entry['spill'] {
  const { richText, scale } = shape.props
  const padding = 2 * LABEL_PADDING[shape.type]
  const room = shape.type === 'geo' ? Math.ceil(width / scale - padding) : width / scale - padding + 0.1
  const { longestWord, height, naturalWidth } = setText(richText, labelStyleOf(editor, shape), room)
  if (naturalWidth === 0) return undefined
  if (longestWord > room) return 'word'
  return shape.type === 'geo' && height * scale > shape.props.h + shape.props.growY + 1 ? 'height' : undefined
}

function textOf(editor: Editor, shape: TLShape): string {
  const richText = richTextOf(shape)
  if (richText) return plainTextOf(richText)
  if (isCard(shape)) return shape.props.text
  switch (shape.type) {
    case 'frame':
      return shape.props.name
    case 'image':
    case 'video':
      return shape.props.altText
    case 'bookmark': {
      const asset = shape.props.assetId ? editor.getAsset(shape.props.assetId) : undefined
      return asset?.type === 'bookmark' ? asset.props.title : ''
    }
    default:
      return ''
  }
}

/** tldraw's props, by the names that `draw` gives them. */
const STYLE_NAMES = Object.entries({
  color: 'color',
  fill: 'fill',
  dash: 'dash',
  size: 'size',
  font: 'font',
  align: 'align',
  textAlign: 'align',
  arrowheadEnd: 'head',
  arrowheadStart: 'tail',
  url: 'url',
})

function styleOf(shape: TLShape, radians: number): Entry['style'] {
  const props = shape.props as Record<string, unknown>
  const style: Entry['style'] = {}
  for (const [prop, name] of STYLE_NAMES) if (props[prop]) style[name] = String(props[prop])
  if (isCard(shape) && shape.props.options.follows) style.follows = String(shape.props.options.follows)
  const degrees = Math.round((radians * 180) / Math.PI) % 360
  if (degrees) style.rotation = degrees
  if (shape.isLocked) style.locked = true
  return style
}
