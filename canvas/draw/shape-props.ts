import type { IndexKey } from '@tldraw/utils'
import { b64Vecs, type TLDrawShape, type TLLineShape, type TLShape, toRichText } from 'tldraw'
import { isCardType } from '../../protocol/cards.ts'
import type { ShapeInput } from '../../protocol/operations/draw.ts'
import { isGeoType } from '../../protocol/vocabulary.ts'
import { hasRows } from '../../shapes/geo/forms.ts'
import { between, distance, lengthOf, type Point, segmentsOf, union } from '../../shapes/geometry.ts'
import type { Extras } from '../mermaid/diagram.ts'
import { DEFAULT_STYLES, type Kind } from '../outline/default-styles.ts'

/** Turns the fields of a `draw` input into tldraw's props. */

export type Props = Record<string, unknown>

export const kindOf = (type: string): Kind | undefined =>
  isGeoType(type) ? 'geo' : Object.hasOwn(DEFAULT_STYLES, type) ? (type as Kind) : undefined

export const recordTypeOf = (kind: Kind): TLShape['type'] => (kind === 'pen' ? 'draw' : kind)

/** The fields that each kind takes beyond its styles and its place. */
const OTHER_FIELDS: Record<string, string[]> = {
  geo: ['text', 'sub', 'icon', 'w', 'h'],
  text: ['text', 'icon', 'w'],
  note: ['text', 'icon', 'w'],
  frame: ['text', 'sub', 'icon', 'dash', 'fill', 'w', 'h', 'layout', 'columns', 'gap'],
  line: ['points', 'w', 'h'],
  pen: ['points', 'w', 'h'],
  image: ['text', 'src', 'w', 'h'],
  embed: ['w', 'h'],
  video: ['w', 'h'],
}
const ANY_KIND = ['id', 'type', 'in', 'place', 'x', 'y', 'rotation', 'at', 'span', 'grow', 'link', 'extras']

/** The fields in the input that do not apply to this type of shape. */
export function uselessFields(input: ShapeInput, type: string): string[] {
  const kind = kindOf(type)
  const useful = [
    ...ANY_KIND,
    ...(isCardType(type) ? ['w', 'h'] : (OTHER_FIELDS[kind ?? type] ?? [])),
    ...Object.keys(kind ? DEFAULT_STYLES[kind] : {}),
    ...(hasRows(type) ? ['rows'] : type === 'path' ? ['d'] : []),
  ]
  return Object.entries(input).flatMap(([field, value]) =>
    value === undefined || useful.includes(field) ? [] : field,
  )
}

const PROP_NAMES: Record<string, string> = { head: 'arrowheadEnd', tail: 'arrowheadStart' }

/** The style props of a kind, from the styles that are given. */
export function styleProps(kind: Kind, styles: Record<string, unknown>): Props {
  const given = Object.keys(DEFAULT_STYLES[kind]).filter((name) => styles[name] !== undefined)
  const propOf = (name: string): string =>
    kind === 'text' && name === 'align' ? 'textAlign' : (PROP_NAMES[name] ?? name)
  return Object.fromEntries(given.map((name) => [propOf(name), styles[name]]))
}

/** Normalises line endings and replaces lone surrogates. */
export const cleanText = (text: string): string => text.toWellFormed().replace(/\r\n?/g, '\n')

export function textProps(kind: Kind, text: string, richText = toRichText(text)): Props {
  if (kind === 'frame') return { name: text.replaceAll('\n', ' ') }
  return kind === 'image' ? { altText: text } : { richText }
}

const fromCorner = (points: Point[]): Point[] => {
  const corner = union(points)
  return points.map(({ x, y }) => ({ x: x - corner.x, y: y - corner.y }))
}

export function lineProps(points: Point[]): Partial<TLLineShape['props']> {
  // tldraw's own indexes are random, and the same points must give the same line.
  const indexOf = (i: number): IndexKey => `e${String(i).padStart(5, '0')}` as IndexKey
  const entries = fromCorner(points).map(
    (point, i) => [`p${i}`, { id: `p${i}`, index: indexOf(i), ...point }] as const,
  )
  return { points: Object.fromEntries(entries) }
}

/** tldraw smooths pen strokes. Points this many pixels apart keep the corners sharp. */
const PEN_STEP = 6
const MOST_PEN_POINTS = 8000

export function penProps(points: Point[]): Partial<TLDrawShape['props']> {
  const corners = fromCorner(points)
  const step = Math.max(PEN_STEP, lengthOf(corners) / MOST_PEN_POINTS)
  const dense = segmentsOf(corners).flatMap(([a, b]) => {
    const steps = Math.max(1, Math.round(distance(a, b) / step))
    return Array.from({ length: steps }, (_, i) => between(a, b, (i + 1) / steps))
  })
  const path = b64Vecs.encodePoints([corners[0]!, ...dense].map((point) => ({ ...point, z: 0.5 })))
  const isClosed = points.length > 3 && distance(points[0]!, points.at(-1)!) < PEN_STEP
  return { segments: [{ type: 'free', path }], isComplete: true, isClosed, scaleX: 1, scaleY: 1 }
}

/** What marks a record as a part of a diagram. */
export const metaOf = ({ diagram, diagramFlow, gave }: Extras = {}): TLShape['meta'] => ({
  ...(gave && { gave }),
  ...(diagram && { diagram }),
  ...(diagramFlow && { flow: diagramFlow }),
})
