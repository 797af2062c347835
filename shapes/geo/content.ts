import type { Editor, TLDefaultDashStyle, TLGeoShape } from 'tldraw'
import type { Head } from '../../protocol/vocabulary.ts'
import type { Rect, Size } from '../geometry.ts'
import type { Font, Words } from '../words.tsx'
import type { LabelParts } from './label-parts.ts'

/** What a shape's content is laid out from. All lengths here are before the shape's `scale`. */
export interface Layout extends Size {
  editor: Editor
  shape: TLGeoShape
  parts: LabelParts
  font: Font
}

/** A sample in a legend. */
export interface Swatch {
  box: Rect
  color?: string
  head?: Head
  /** With a dash or a head it is a line, and otherwise a box. */
  dash?: TLDefaultDashStyle
}

/** Where everything within a shape's outline goes. */
export interface Content {
  /** The box of the label that a person edits: its main text, and under that its second line. */
  label: Rect
  align: Words['align']
  /** The height of the main text alone. */
  mainHeight: number
  icons: { name: string; box: Rect }[]
  words: Words[]
  /** The heights of lines across the shape. */
  rules: number[]
  /** Any other lines, as SVG path data. */
  lines?: { d: string; width: number }[]
  swatches: Swatch[]
  /** The middle of each row. `index` is among the label's rows, where dividers count too. */
  rows: { index: number; names: string[]; y: number }[]
  /** The least size that holds it all, with the text wrapped at the present width. */
  needs: Size
}

export const NO_CONTENT = { icons: [], words: [], rules: [], swatches: [], rows: [] }

/** A second line's size, as a share of the label's. */
export const SUB_SCALE = 0.75
/** tldraw's space on each side of a label. */
export const PADDING = 16
export const ICON_GAP = 10
