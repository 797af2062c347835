/** Rows as a file has them, before any is taken for the header. */
export interface Row {
  /** Where it starts in the text, from 1. */
  line: number
  cells: string[]
}

export interface Grid {
  rows: Row[]
  /** The index of the header row, if the format identifies it. */
  header?: number
  separator?: string
}

export const filledIn = ({ cells }: Row): string[] => cells.filter(Boolean)

export const isFilled = ({ cells }: Row): boolean => cells.some(Boolean)

/** How many cells it has, up to the last that is not empty. */
export const extentOf = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1

/** Gives the line of each offset, for offsets that are asked for in order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1
  let next = text.indexOf('\n')
  return (offset) => {
    for (; next >= 0 && next < offset; line++) next = text.indexOf('\n', next + 1)
    return line
  }
}
