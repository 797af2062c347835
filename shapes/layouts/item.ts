import type { TLShape, TLShapeId } from 'tldraw'
import type { Rect, Size } from '../geometry.ts'

/** Something that has a width of its own, and a height that follows from its width. */
export interface Measured {
  w: number
  /** The narrowest that it can be made. */
  least: number
  heightAt(w: number): number
}

/** A child, as a layout sees it. A frame's height includes its title. */
export interface Item extends Measured {
  shape: TLShape
  /** Gives it a slot in its parent's space, which it fills if it can. */
  place(slot: Rect): void
}

/** A frame's children, arranged. */
export interface Arrangement extends Measured {
  /** Places each child in this part of the frame. */
  place(area: Rect): void
}

/** An arrow between two children, with the size of its label. */
export interface Tie extends Size {
  from: TLShapeId
  to: TLShapeId
}

/** The length of an arrow between neighbours, which must show its label. */
export const lengthOfTies = (ties: Tie[], side: 'w' | 'h'): number =>
  ties.reduce((most, tie) => Math.max(most, tie[side] > 0 ? Math.ceil(tie[side]) + 80 : 64), 0)
