import { clip } from './wording.ts'
import { folded, WORD, wordsOf } from './words.ts'

/** Finds where a text has the phrases that a search matched. A mark is such a phrase, as `wordsOf` gives it. */

/** The parameter of a card's address that lists its marks, with commas between them. */
export const MARKS_PARAMETER = 'find'

export type Stretch = [start: number, end: number]

/** A letter and what folding may join to it: accents, and the voicing marks of half-width kana. */
const CLUSTER = /[^][\p{M}\uff9e\uff9f]*/gu

export function marksIn(text: string, marks: string[]): string[] {
  const plain = folded(text)
  const likely = marks.filter((mark) => plain.includes(mark.split(' ', 1)[0]!))
  const words = likely.length > 0 ? ` ${wordsOf(text)} ` : ''
  return likely.filter((mark) => words.includes(` ${mark} `))
}

/** The first of the texts that has the most marks, and how many it has. */
export function mostMarked(texts: string[], marks: string[]): { index: number; count: number } | undefined {
  let best: { index: number; count: number } | undefined
  for (const [index, text] of texts.entries()) {
    const count = marksIn(text, marks).length
    if (count > (best?.count ?? 0)) best = { index, count }
    if (count === marks.length) break
  }
  return best
}

/** Each place where the text has one of the marks, in order and without overlaps. */
export function stretchesOf(text: string, marks: string[]): Stretch[] {
  // Folding changes lengths, so each folded character keeps the stretch that it came from.
  const origins: Stretch[] = []
  let plain = ''
  for (const { 0: cluster, index } of text.matchAll(CLUSTER)) {
    plain += folded(cluster)
    while (origins.length < plain.length) origins.push([index, index + cluster.length])
  }
  const words = [...plain.matchAll(WORD)]
  const phrases = marks.map((mark) => mark.split(' '))
  const stretches: Stretch[] = []
  for (let i = 0; i < words.length; i++) {
    const phrase = phrases.find((each) => each.every((word, j) => words[i + j]?.[0] === word))
    if (!phrase) continue
    const [first, last] = [words[i]!, words[(i += phrase.length - 1)]!]
    stretches.push([origins[first.index]![0], origins[last.index + last[0].length - 1]![1]])
  }
  return stretches
}

/** About `length` characters of a line, which start shortly before its first mark. */
export function aroundMark(line: string, marks: string[], before: number, length: number): string {
  if (line.length <= length) return line
  const pieces = Array.from({ length: Math.ceil(line.length / length) }, (_, i) =>
    line.slice(i * length, (i + 2) * length),
  )
  const { index = 0 } = mostMarked(pieces, marks) ?? {}
  const [at = 0] = stretchesOf(pieces[index]!, marks)[0] ?? []
  const start = Math.max(0, index * length + at - before)
  return clip(start > 0 ? `…${line.slice(start).toWellFormed()}` : line, length)
}
