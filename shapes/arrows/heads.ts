import type { TLArrowShape, TLArrowShapeArrowheadStyle } from 'tldraw'
import { type AddedHead, type Head, isAddedHead } from '../../protocol/vocabulary.ts'
import { detailsOf } from '../details.ts'
import type { ArrowEnd } from './row-ends.ts'

/** What stock tldraw draws in place of each added head. */
const STAND_INS: Record<AddedHead, TLArrowShapeArrowheadStyle> = {
  one: 'bar',
  many: 'inverted',
  'zero-one': 'dot',
  'zero-many': 'inverted',
  'one-many': 'inverted',
  'hollow-triangle': 'triangle',
  'hollow-diamond': 'diamond',
  cross: 'bar',
}

export const stockHeadFor = (head: Head): TLArrowShapeArrowheadStyle =>
  isAddedHead(head) ? STAND_INS[head] : head

/** An added head lapses when someone, perhaps in stock tldraw, picks another. */
export function headAt(arrow: Pick<TLArrowShape, 'props' | 'meta'>, terminal: ArrowEnd): Head {
  const stock = terminal === 'end' ? arrow.props.arrowheadEnd : arrow.props.arrowheadStart
  const added = detailsOf(arrow)[terminal === 'end' ? 'head' : 'tail']
  return added && STAND_INS[added] === stock ? added : stock
}

/** The props and details that give an arrow these heads. A triangle or a diamond is filled, since each has a hollow twin. */
export function headChanges({ head, tail }: { head?: Head; tail?: Head }): {
  props: Partial<TLArrowShape['props']>
  details: { head?: AddedHead | null; tail?: AddedHead | null }
} {
  const added = (each: Head | undefined): AddedHead | null | undefined =>
    each && (isAddedHead(each) ? each : null)
  return {
    props: {
      ...(head && { arrowheadEnd: stockHeadFor(head) }),
      ...(tail && { arrowheadStart: stockHeadFor(tail) }),
      ...([head, tail].some((each) => each === 'triangle' || each === 'diamond') && { fill: 'fill' }),
    },
    details: { head: added(head), tail: added(tail) },
  }
}

/** A head with its tip at 0,0 and its arrow coming from the right, in units of which its length is about 12. */
interface HeadArt {
  lines?: string
  /** A closed part. It has the arrow's fill, or for an added head the paper's colour. */
  body?: string
  /** How far from the tip the arrow's line stops. */
  inset?: number
}

const FOOT = 'M0 -6.5L10 0L0 6.5'
const bar = (x: number): string => `M${x} -6V6`
const ring = (x: number, r: number): string =>
  `M${x} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`
const TRIANGLE = { body: 'M0 0L13 -7V7Z', inset: 13 }
const DIAMOND = { body: 'M0 0L9 -5.5L18 0L9 5.5Z', inset: 18 }

export const HEAD_ART: Record<Head, HeadArt> = {
  none: {},
  pipe: {},
  arrow: { lines: 'M8 -5L0 0L8 5' },
  triangle: { body: 'M0 0L11 -5.5V5.5Z', inset: 11 },
  inverted: { body: 'M0 -5.5V5.5L10 0Z', inset: 10 },
  dot: { body: ring(0, 4), inset: 8 },
  square: { body: 'M0 -4H8V4H0Z', inset: 8 },
  diamond: DIAMOND,
  bar: { lines: bar(0) },
  one: { lines: bar(7) + bar(12) },
  many: { lines: FOOT },
  'zero-one': { lines: bar(6), body: ring(10.5, 3.5) },
  'zero-many': { lines: FOOT, body: ring(10.5, 3.5) },
  'one-many': { lines: FOOT + bar(13) },
  'hollow-triangle': TRIANGLE,
  'hollow-diamond': DIAMOND,
  cross: { lines: 'M5 -5L15 5M5 5L15 -5' },
}

/** How far short of its shape an arrow stops. tldraw's heads keep tldraw's gap, and a notation's touch the shape. */
export const standoffOf = (head: Head): number =>
  head === 'none' ? 0 : isAddedHead(head) || head === 'diamond' ? 2 : 12.75
