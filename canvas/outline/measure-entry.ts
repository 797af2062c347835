import {
  getArrowBindings,
  toRichText,
  type Editor,
  type Group2d,
  type Mat,
  type TLArrowShape,
  type TLGeoShape,
  type TLShape,
  type VecLike,
} from 'tldraw'
import { isCard } from '../../cards/record.ts'
import { bentPath } from '../../shapes/arrows/arrow-line.ts'
import { detailsOf } from '../../shapes/details.ts'
import { contentOf, hasContent } from '../../shapes/geo/content-of.ts'
import { labelPartsOf } from '../../shapes/geo/label-parts.ts'
import { waistOf } from '../../shapes/geo/outline.ts'
import { LABEL_PADDING, labelStyleOf } from '../editor/label-style.ts'
import { type Point, type Rect, union } from '../../shapes/geometry.ts'
import { isBare } from '../../shapes/layouts/members.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'
import { setText } from '../text/set-text.ts'
import { styleOf, textFields, typeOf } from './entry-fields.ts'
import type { ArrowEntry, Entry } from './entry.ts'
import { laidOutOf } from './laid-out.ts'

const MOST_HULL_POINTS = 32
const FILLS_BOUNDS = new Set(['rectangle', 'entity', 'legend', 'browser'])

/** The room that a frame's title takes in a picture, or in a tab that is zoomed out to 60%. */
export const FRAME_TITLE = { fontSize: 20, height: 32, padding: 8 }

export const titleWidth = (title: string): number =>
  setText(toRichText(title), { family: 'sans', fontSize: FRAME_TITLE.fontSize, lineHeight: 1 }).naturalWidth +
  FRAME_TITLE.padding

const round = (n: number): number => Math.round(n * 64) / 64 + 0
const pointsOf = (toPage: Mat, points: VecLike[]): Point[] =>
  toPage.applyToPoints(points).map(({ x, y }) => ({ x: round(x), y: round(y) }))
const rounded = ({ x, y, w, h }: Rect): Rect => ({ x: round(x), y: round(y), w: round(w), h: round(h) })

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
    ...textFields(editor, shape),
    style: styleOf(editor, shape, toPage.rotation()),
    ...rounded({ x, y, w: 0, h: 0 }),
    laidOut: laidOutOf(editor, shape),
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
    const h = isBare(shape) ? 0 : FRAME_TITLE.height
    return { ...bounds, title: rounded({ x: bounds.x, y: bounds.y - h, w: Math.min(title, bounds.w), h }) }
  }
  if (shape.type !== 'geo') return bounds
  const spill = hasContent(shape) ? spillOfContent(editor, shape) : spillOf(editor, shape, shape.props.w)
  const { children } = editor.getShapeGeometry<Group2d>(shape)
  const [body, text] = [children[0], children.find(({ isLabel }) => isLabel)]
  const label =
    text && plainTextOf(shape.props.richText).trim()
      ? rounded(union(pointsOf(toPage, text.vertices)))
      : undefined
  const fillsBounds = FILLS_BOUNDS.has(typeOf(shape)) && toPage.rotation() === 0
  if (fillsBounds || (typeOf(shape) === 'path' && children.length > 2)) return { ...bounds, spill, label }
  const { vertices } = body!
  const step = Math.ceil(vertices.length / MOST_HULL_POINTS)
  const hull = vertices.filter((_, i) => i % step === 0)
  return {
    ...bounds,
    spill,
    label,
    hull: pointsOf(toPage, hull),
    waist: toPage.rotation() === 0 ? waistOf(editor, shape) : undefined,
  }
}

function arrowOf(editor: Editor, shape: TLArrowShape, toPage: Mat): ArrowEntry {
  const [body, label] = editor.getShapeGeometry<Group2d>(shape).children
  const { start, end } = getArrowBindings(editor, shape)
  const { bends } = detailsOf(shape)
  return {
    ...(bends && {
      via: pointsOf(toPage, bentPath(editor, shape, bends).slice(1, -1)),
      isViaChosen: bends.isChosen,
    }),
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

function spillOfContent(editor: Editor, shape: TLGeoShape): Entry['spill'] {
  const { label, needs } = contentOf(editor, shape)
  const { h, growY, scale } = shape.props
  if (setText(labelPartsOf(shape).main, labelStyleOf(editor, shape)).longestWord > label.w + 1) return 'word'
  return needs.h * scale > h + growY + 1 ? 'height' : undefined
}
