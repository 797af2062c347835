import {
  type Editor,
  pointInPolygon,
  type TLArrowShape,
  type TLRecord,
  type TLShape,
  type TLShapeId,
  Vec,
} from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { normalLink } from '../../protocol/links.ts'
import { clip } from '../../protocol/wording.ts'
import { headChanges } from '../../shapes/arrows/heads.ts'
import { metaWith } from '../../shapes/details.ts'
import { between, center, distance, grown, holdsPoint, type Point, type Rect } from '../../shapes/geometry.ts'
import { richTextFrom } from '../../shapes/rich-text.ts'
import { arrowBinding } from '../draw/arrow-binding.ts'
import { nameOfRowAt } from './entity-rows.ts'
import { type Connector, type Item } from './foreign-drawing.ts'
import { inkOf, scaleOf } from './item-records.ts'

/** The shape at one end of a connector. */
export interface Target {
  item: Item
  shape: TLShape
  bounds: Rect
}

/** In pixels: how far within a shape an arrow aims, and how far beyond its end its shape may be. */
const AIM = { depth: 4, reach: 60 }

const clamp = (share: number): number => Math.min(1, Math.max(0, share))

/** Where an end is within its shape, from 0 to 1. One that stops short goes on in its own direction. */
function anchorOf(editor: Editor, { bounds, item, shape }: Target, tip: Point, before: Point): Point {
  const upright = (point: Point): Point => Vec.RotWith(point, center(bounds), -(item.rotation ?? 0))
  const inside = grown(bounds, -Math.min(AIM.depth, bounds.w / 4, bounds.h / 4))
  const ahead = Array.from({ length: AIM.reach / 2 }, (_, i) =>
    upright(between(tip, before, (-2 * i) / (distance(tip, before) || 1))),
  )
  const point = ahead.find((each) => holdsPoint(inside, each)) ?? upright(tip)
  const anchor = { x: clamp((point.x - bounds.x) / bounds.w), y: clamp((point.y - bounds.y) / bounds.h) }
  if (shape.type !== 'geo' || shape.props.geo === 'rectangle') return anchor
  // tldraw cannot draw an arrow that aims beside a diamond, at a corner of its bounds.
  const outline = editor.getShapeUtil(shape).getGeometry(shape).vertices
  const inwards = Array.from({ length: 20 }, (_, i) => between(anchor, { x: 0.5, y: 0.5 }, i / 20))
  return inwards.find(({ x, y }) => pointInPolygon({ x: x * bounds.w, y: y * bounds.h }, outline)) ?? anchor
}

const pointAt = ({ bounds, item }: Target, { x, y }: Point): Point =>
  Vec.RotWith({ x: bounds.x + x * bounds.w, y: bounds.y + y * bounds.h }, center(bounds), item.rotation ?? 0)

/** How far the middle of an arc is to the side of its chord, as tldraw counts it. */
const bendOf = ([start, middle, end]: Point[]): number =>
  Vec.Dpr(Vec.Per(Vec.Uni(Vec.Sub(start!, end!))), Vec.Sub(middle!, between(start!, end!, 0.5))) || 0

/** An arrow on the page, and its bindings. */
export function connectorRecords(
  editor: Editor,
  id: TLShapeId,
  connector: Connector,
  from: Target | undefined,
  to: Target | undefined,
): [TLArrowShape, ...TLRecord[]] {
  const { points: given, isCurved, labelAt = 0.5 } = connector
  const [first, last] = [given[0]!, given.at(-1)!]
  // tldraw would lead a right-angled arrow around to a shape's side, even where its ends are in line.
  const isInLine =
    given.length === 2 && from !== to && Math.min(Math.abs(first.x - last.x), Math.abs(first.y - last.y)) < 2
  const isElbow = connector.isElbow && !isInLine
  const step = Math.ceil((given.length - 2) / LIMITS.bends) || 1
  const points = given.filter((_, i) => i % step === 0 || i === given.length - 1).slice(0, LIMITS.bends + 2)
  const findsOwnWay = isElbow && points.length === 2
  const anchors = [
    from && anchorOf(editor, from, points[0]!, findsOwnWay ? points[0]! : points[1]!),
    to && anchorOf(editor, to, points.at(-1)!, findsOwnWay ? points.at(-1)! : points.at(-2)!),
  ]
  const path = [
    from ? pointAt(from, anchors[0]!) : points[0]!,
    ...points.slice(1, -1),
    to ? pointAt(to, anchors[1]!) : points.at(-1)!,
  ]
  const origin = path[0]!
  const local = path.map(({ x, y }) => ({ x: x - origin.x, y: y - origin.y }))
  const isArc = isCurved && points.length === 3 && from !== to
  const middle = { x: 0.5, y: 0.5 }
  const heads = headChanges(connector)
  const color = inkOf(connector.stroke)
  const shape = editor.store.schema.types.shape.create({
    ...{
      id,
      type: 'arrow',
      x: origin.x,
      y: origin.y,
      opacity: Math.min(1, Math.max(0.1, connector.opacity ?? 1)),
    },
    props: {
      ...editor.getShapeUtil('arrow').getDefaultProps(),
      ...{
        start: local[0],
        end: local.at(-1),
        kind: isElbow ? 'elbow' : 'arc',
        bend: isArc ? bendOf(points) : 0,
        labelPosition: clamp(labelAt),
      },
      ...{
        color,
        labelColor: connector.ink ? inkOf(connector.ink) : color,
        dash: connector.dash ?? 'solid',
        size: 's',
        font: connector.font ?? 'sans',
      },
      ...{
        scale: scaleOf(connector),
        richText: richTextFrom(connector.label.length > 0 ? connector.label : [[]]),
        ...heads.props,
      },
    },
    meta: metaWith(
      { meta: {} },
      {
        ...heads.details,
        isSmooth: connector.dash !== 'draw',
        link: normalLink(connector.link ?? ''),
        ...{
          headText: clip(connector.headText ?? '', LIMITS.endText),
          tailText: clip(connector.tailText ?? '', LIMITS.endText),
        },
        ...{
          fromAt: nameOfRowAt(from?.item.rows, connector.fromRow),
          toAt: nameOfRowAt(to?.item.rows, connector.toRow),
        },
        bends:
          points.length > 2 && !isArc
            ? {
                points: local,
                start: anchors[0] ?? middle,
                end: anchors[1] ?? middle,
                label: clamp(labelAt),
                isChosen: true,
              }
            : undefined,
      },
    ),
  } as never) as TLArrowShape
  const bindings = [from, to].flatMap((target, i) => {
    const normalizedAnchor = anchors[i]!
    const isPrecise = !!target && distance(normalizedAnchor, middle) > 0.001
    return target
      ? arrowBinding(id, target.shape.id, {
          terminal: i === 0 ? 'start' : 'end',
          normalizedAnchor,
          isPrecise,
          isExact: false,
          snap: isElbow && isPrecise ? 'edge' : 'none',
        })
      : []
  })
  return [shape, ...bindings]
}
