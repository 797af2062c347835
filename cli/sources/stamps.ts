import { hash } from 'node:crypto'
import { LIMITS } from '../../protocol/limits.ts'
import { sortedBy } from '../../protocol/lists.ts'
import type { Stamp } from '../../protocol/metadata.ts'

/** A stamp is a board's memory of linked code. It is in the board's file, so a check needs no git history. */

/** The first line and the last, from 1. */
export type Range = [number, number]

/** Line ends, trailing spaces and indentation as a whole make no difference. */
export function printOf(lines: string[]): string {
  const indent = Math.max(0, lines.find((line) => line.trim())?.search(/\S/) ?? 0)
  const text = lines.map((line) => line.replace(new RegExp(`^\\s{0,${indent}}`), '').trimEnd()).join('\n')
  return hash('sha256', text.trim(), 'base64url').slice(0, 12)
}

const markOf = (line: string): string => hash('sha1', line.trim(), 'base64url').slice(0, 3)
/** Marks of lines such as `}`, which say nothing about where a range is. */
const isTelling = (line: string): boolean => /[\p{L}\p{N}]/u.test(line)

export const linesAt = (lines: string[], [first, last]: Range): string[] => lines.slice(first - 1, last)

/** The part of a stamp by which `findAgain` finds a range. */
export const traceOf = (lines: string[], range: Range): Pick<Stamp, 'lines' | 'length'> =>
  range[1] - range[0] < LIMITS.stampedLines
    ? { lines: linesAt(lines, range).map(markOf).join(''), length: lines.length }
    : {}

/** Where the stamped lines are now, though they may have moved and been edited. Returns undefined if they are gone. */
export function findAgain(stamp: Stamp | undefined, lines: string[], range: Range): Range | undefined {
  const inPlace = range[1] <= lines.length ? range : undefined
  const old = stamp?.lines?.match(/.../g)
  if (!old) return inPlace
  const marks = lines.map(markOf)
  const starts = [...marks.keys()].filter((at) => old.every((mark, i) => marks[at + i] === mark))
  const [start] = sortedBy(starts, (at) => Math.abs(at + 1 - range[0]))
  if (start !== undefined) return [start + 1, start + old.length]

  // Lines that occur once in each version are anchors. A stray match lies far from the others.
  const places = Map.groupBy(marks.keys(), (at) => marks[at]!)
  const anchors = old.flatMap((mark, i) => {
    const [at, twin] = places.get(mark) ?? []
    return at !== undefined &&
      twin === undefined &&
      old.indexOf(mark) === old.lastIndexOf(mark) &&
      isTelling(lines[at]!)
      ? { i, at }
      : []
  })
  const usual = anchors.map(({ i, at }) => at - i).toSorted((a, b) => a - b)[anchors.length >> 1]!
  const near = anchors.filter(({ i, at }) => Math.abs(at - i - usual) <= Math.max(20, old.length))
  // With no anchor, a file that has kept its length has had these lines rewritten.
  if (near.length === 0) return lines.length === stamp!.length ? inPlace : undefined
  const [first, last] = [near[0]!, near.at(-1)!]
  const from = Math.max(1, first.at - first.i + 1)
  return [from, Math.max(from, Math.min(lines.length, last.at + old.length - last.i))]
}
