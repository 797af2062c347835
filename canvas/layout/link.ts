import type { ArrowKind, Direction } from '../../protocol/vocabulary.ts'
import type { Point, Rect, Size } from '../geometry.ts'

/** What the router knows of an arrow, and what it decides. */

export type Side = 'top' | 'right' | 'bottom' | 'left'

export const SIDES: Side[] = ['bottom', 'right', 'top', 'left']
export const OPPOSITE: Record<Side, Side> = { top: 'bottom', right: 'left', bottom: 'top', left: 'right' }
export const SIDE_TOWARDS: Record<Direction, Side> = {
  down: 'bottom',
  right: 'right',
  up: 'top',
  left: 'left',
}

/** Whether a side runs up and down. */
export const isVerticalSide = (side: Side): boolean => side === 'left' || side === 'right'

/** A shape at one end of an arrow. */
export interface End extends Rect {
  id: string
  hull?: Point[]
}

export interface LabelText extends Size {
  longestWord: number
  fontSize: number
  heightAt(width: number): number
}

/** An arrow between two shapes, wherever those turn out to be. */
export interface Edge {
  id: string
  from: string
  to: string
  label?: LabelText
  /** It shapes the layout but is not drawn. */
  isHidden?: boolean
  /** It ties a note to its shape, which it may be on any side of. */
  isAside?: boolean
  /** The one kind of form allowed; by default any, and elbows first. */
  kind?: ArrowKind
  /** How far tldraw keeps an elbow from the shape that it goes round. */
  leg: number
  /** How far short of its shape the line stops, at the start and at the end. */
  standoff: [number, number]
}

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
  mid: number
}

export interface ArcForm {
  kind: 'arc'
  bend: number
  /** Where a loop leaves and rejoins its shape, or an arrow meets a frame from inside. Any other arc runs from centre to centre. */
  ends?: [Point, Point]
}

/** The props that give a tldraw arrow its course. It has no waypoints. */
export type Form = ElbowForm | ArcForm

export interface Route {
  form: Form
  path: Point[]
  label?: { box: Rect; position: number }
  cost: number
  /** The part of the cost that other things on the page cause. */
  obstacleCost: number
}
