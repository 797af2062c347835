import { LineBreaker } from 'linebreak'
import { graphemesOf } from './graphemes.ts'

/** A line as offsets into its paragraph. `end` leaves out the spaces that hang past it. */
export interface Span {
  start: number
  end: number
}

export interface Broken {
  lines: Span[]
  /** The width of the widest piece that cannot wrap. */
  longestWord: number
}

/** Chromium lays out in 1/64 px, so a line may exceed its box by that much and still fit. */
const TOLERANCE = 1 / 64

/** An unbreakable run of text. `end` excludes trailing spaces, and `next` is where the next word starts. */
export interface Word {
  end: number
  next: number
}

export function wordsIn(text: string): Word[] {
  const words: Word[] = []
  let start = 0
  for (const { position: next } of new LineBreaker(text)) {
    if (next < text.length && !browserBreaksAt(text, next)) continue
    words.push({ end: start + text.slice(start, next).replace(/[ \t\n\u3000]+$/, '').length, next })
    start = next
  }
  return words
}

/**
 * Breaks a paragraph as CSS `white-space: pre-wrap` does. `offsets[i]` is the width of its first `i` units.
 * With `splitWords`, a word that is wider than the line is split, as by `overflow-wrap: break-word`.
 */
export function breakLines(
  { text, words, offsets }: { text: string; words: Word[]; offsets: Float64Array },
  width: number,
  splitWords: boolean,
): Broken {
  const lines: Span[] = []
  const fits = (start: number, end: number): boolean => offsets[end]! - offsets[start]! <= width + TOLERANCE
  let line: Span = { start: 0, end: 0 }
  let longestWord = 0
  let wordStart = 0
  for (const { end: wordEnd, next: position } of words) {
    longestWord = Math.max(longestWord, offsets[wordEnd]! - offsets[wordStart]!)
    if (wordStart > line.start && wordEnd > wordStart && !fits(line.start, wordEnd)) {
      lines.push(line)
      line = { start: wordStart, end: wordStart }
    }
    if (splitWords && !fits(line.start, wordEnd)) {
      for (const { index, segment } of graphemesOf(text.slice(wordStart, wordEnd))) {
        const start = wordStart + index
        if (start === line.start || fits(line.start, start + segment.length)) continue
        lines.push({ start: line.start, end: start })
        line = { start, end: start }
      }
    }
    if (wordEnd > wordStart) line.end = wordEnd
    if (text[position - 1] === '\n') {
      lines.push(line)
      line = { start: position, end: position }
    }
    wordStart = position
  }
  if (line.start < text.length || lines.length === 0) lines.push(line)
  return { lines, longestWord }
}

/** Between two ASCII characters Chromium goes by its own table, which allows fewer breaks than Unicode does. */
function browserBreaksAt(text: string, position: number): boolean {
  return !/^[!-~]{2}$/.test(text.slice(position - 1, position + 1)) || '-?'.includes(text[position - 1]!)
}
