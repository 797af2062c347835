import { diffArrays } from 'diff'
import { count, quote } from './wording.ts'

/** A replacement of the part of a text between two offsets. */
export interface TextChange {
  from: number
  to: number
  insert: string
}

const LINES = /[^\n]*\n|[^\n]+/g
/** In a script that has no spaces, each character is a word. */
const WORDS = /[[\p{L}\p{N}\p{M}_]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]+|[^]/gv
const CHARACTERS = /[^]/gu
/** The cost of a diff grows with the square of this. Past it, a passage counts as replaced whole. */
const MOST_EDITS = 1000

/** Narrows a change to the tokens that differ. With a `maxEditLength` of 0, it only drops those that both ends share. */
function narrowed(text: string, change: TextChange, token: RegExp, maxEditLength = MOST_EDITS): TextChange[] {
  const old = text.slice(change.from, change.to).match(token) ?? []
  const now = change.insert.match(token) ?? []
  let [start, end, at] = [0, 0, change.from]
  const shorter = Math.min(old.length, now.length)
  while (start < shorter && old[start] === now[start]) at += old[start++]!.length
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++
  const [removed, added] = [old.slice(start, old.length - end), now.slice(start, now.length - end)]
  const parts = maxEditLength > 0 ? diffArrays(removed, added, { maxEditLength }) : undefined
  if (!parts) return [{ from: at, to: at + removed.join('').length, insert: added.join('') }]
  const changes: TextChange[] = []
  for (const part of parts) {
    const piece = part.value.join('')
    if ((part.added || part.removed) && changes.at(-1)?.to !== at)
      changes.push({ from: at, to: at, insert: '' })
    if (part.added) changes.at(-1)!.insert += piece
    else at += piece.length
    if (part.removed) changes.at(-1)!.to = at
  }
  return changes
}

/** The words that differ between two texts, in order, by their offsets in the first. */
export const wordChanges = (before: string, after: string): TextChange[] =>
  before === after
    ? []
    : narrowed(before, { from: 0, to: before.length, insert: after }, LINES).flatMap((lines) =>
        narrowed(before, lines, WORDS),
      )

/** The same, without the letters that a changed word has kept. */
export const letterChanges = (before: string, after: string): TextChange[] =>
  wordChanges(before, after).flatMap((words) => narrowed(before, words, CHARACTERS, 0))

/** Characters on each side of a change, and in all, and the changes that are spelled out. */
const SHOWN = { context: 24, length: 160, changes: 4 }

/** `"…within 30 days" → "…within 3 days"`, for each place where two texts differ. */
export function describeTextChange(before: string, after: string): string {
  const places: TextChange[] = []
  for (const change of wordChanges(before, after)) {
    const last = places.at(-1)
    if (last && change.from - last.to < SHOWN.context && change.to - last.from < SHOWN.length) {
      last.insert += before.slice(last.to, change.from) + change.insert
      last.to = change.to
    } else places.push(change)
  }
  const described = places.slice(0, SHOWN.changes).map(({ from, to, insert }) => {
    const [start, end] = [Math.max(0, from - SHOWN.context), to + SHOWN.context]
    const lead = start > 0 ? before.slice(start, from).replace(/^(\S*\s+)?/, '…') : before.slice(0, from)
    const tail = end < before.length ? before.slice(to, end).replace(/(\s+\S*)?$/, '…') : before.slice(to)
    const framed = (middle: string): string => quote((lead + shortened(middle) + tail).toWellFormed())
    return `${framed(before.slice(from, to))} → ${framed(insert)}`
  })
  const more = places.length - described.length
  return [...described, ...(more > 0 ? [count(more, 'more place')] : [])].join(' and ')
}

const shortened = (text: string): string =>
  text.length <= SHOWN.length ? text : `${text.slice(0, SHOWN.length / 2)}…${text.slice(-SHOWN.length / 2)}`
