import type { Size } from '../geometry.ts'

/** From tldraw: the line that a label leaves uncovered, in pixels, and a label's greatest width in font sizes. */
export const BARE_LENGTH = 66
export const MAX_LABEL_EMS = 16

/** The width at which a label wraps on a line with these bounds. tldraw narrows it to a line that is wider than tall. */
export const labelWidthOn = (line: Size, fontSize: number): number =>
  line.w < line.h - 1 ? MAX_LABEL_EMS * fontSize : Math.max(BARE_LENGTH - 2, line.w - BARE_LENGTH)
