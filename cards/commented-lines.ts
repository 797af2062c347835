import type { CardType } from '../protocol/cards.ts'
import { sortedBy } from '../protocol/lists.ts'
import { linesOf } from './code/lines.ts'
import { parseDiff, type DiffLine } from './diff/parse.ts'

/** A line of a card, as a comment names it. Only a diff's has a `path` and a `side`. */
export interface CardLine {
  line: number
  code: string
  path?: string
  side?: 'old' | 'new'
}

const CODE_LENGTH = 1000

const keptOf = (code: string): string => code.slice(0, CODE_LENGTH).toWellFormed()

export const lineOfText = (code: string, index: number): CardLine => ({ line: index + 1, code: keptOf(code) })

export const lineOfDiff = (path: string, line: DiffLine): CardLine => ({
  path,
  line: line.new ?? line.old!,
  side: line.new ? 'new' : 'old',
  code: keptOf(line.code),
})

/** In the order shown. */
export function linesOfCard(type: CardType, text: string): CardLine[] {
  if (type !== 'diff') return text ? linesOf(text).map(lineOfText) : []
  try {
    return parseDiff(text).flatMap(({ name, hunks }) => hunks.flat().map((line) => lineOfDiff(name, line)))
  } catch {
    // A diff that is being typed.
    return []
  }
}

/** Where a line is now: at its number, or else at the nearest line that says the same. -1 if it has changed. */
export function indexOfLine(lines: CardLine[], { line, code = '', path, side }: Partial<CardLine>): number {
  // A blank line or a lone bracket is like too many others to be followed.
  const isDistinct = /[\p{L}\p{N}]/u.test(code)
  const isMatch = (each: CardLine): boolean =>
    each.path === path &&
    each.side === side &&
    (each.code === code || code === '') &&
    (each.line === line || isDistinct)
  const [nearest] = sortedBy(lines.filter(isMatch), (each) => Math.abs(each.line - line!))
  return nearest ? lines.indexOf(nearest) : -1
}
