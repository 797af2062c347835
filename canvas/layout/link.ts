import type { ArrowKind, Direction } from '../../protocol/vocabulary.ts'
import type { Point, Rect, Size } from '../../shapes/geometry.ts'

/** The router's input and output types. */

export type Side = 'top' | 'right' | 'bottom' | 'left'

export const SIDES: Side[] = ['bottom', 'right', 'top', 'left']
export const OPPOSITE: Record<Side, Side> = { top: 'bottom', right: 'left', bottom: 'top', left: 'right' }
export const SIDE_TOWARDS: Record<Direction, Side> = {
  down: 'bottom',
  right: 'right',
  up: 'top',
  left: 'left',
}

export const isVerticalSide = (side: Side): boolean => side === 'left' || side === 'right'

/** A shape at one end of an arrow. */
export interface End extends Rect {
  id: string
  hull?: Point[]
  /** The part of its left and right that takes arrows, as shares of its height. */
  waist?: [number, number]
}

export interface LabelText extends Size {
  longestWord: number
  fontSize: number
  heightAt(width: number): number
}

/** An arrow between two shapes that have not been placed yet. */
export interface Edge {
  id: string
  from: string
  to: string
  label?: LabelText
  /** It shapes the layout but is not drawn. */
  isHidden?: boolean
  /** Attaches a note to its shape, so it need not follow the flow. */
  isAside?: boolean
  /** The one kind of form allowed; by default any, and elbows first. */
  kind?: ArrowKind
  /** For an end that is attached to a row: where it is on the left or right side, from 0 to 1. */
  rows?: { from?: number; to?: number }
  /** Arrows that have one of these in common may run on one line, since they meet at the same port. */
  joins?: string[]
  /** Arrows with the same look, which is their label and style, may share a trunk. */
  look?: string
  /** It has such a twin at one end, so the layout should put their other ends on one side, with room for the trunk. */
  isInFan?: boolean
  /** The length that its heads and its end texts take, beyond that of a plain arrow. */
  endRoom?: number
  /** The distance that tldraw keeps between an elbow and its own shapes (`expandElbowLegLength`), in pixels. */
  leg: number
  /** How far short of its shape the line stops, at the start and at the end. */
  standoff: [number, number]
}

/** An edge whose shapes have been placed, ready to route. */
export interface Link extends Omit<Edge, 'from' | 'to'> {
  from: End
  to: End
}

/** Where an elbow meets a shape: `at` runs from 0 to 1 along the side, rightwards or downwards. */
export interface Port {
  side: Side
  at: number
}

export interface ElbowForm {
  kind: 'elbow'
  from: Port
  to: Port
  /** tldraw's `elbowMidPoint`: where the middle segment lies between the shapes, from 0 to 1. */
  mid: number
}

export interface ArcForm {
  kind: 'arc'
  bend: number
  /** Where a loop leaves and rejoins its shape, or an arrow meets a frame from inside. Any other arc runs from centre to centre. */
  ends?: [Point, Point]
}

/** The props that determine a tldraw arrow's path. */
export type Form = ElbowForm | ArcForm

export interface Route {
  form: Form
  path: Point[]
  label?: { box: Rect; position: number }
  cost: number
  /** The part of the cost that other things on the page cause. */
  obstacleCost: number
  /** A better way, with bends of our own. `form` is then what stock tldraw draws. `points` run from port to port. */
  bent?: { points: Point[]; label: number }
}
