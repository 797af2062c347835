import type { TLRichText } from '@tldraw/tlschema'
import { breakLines, type Word, wordsIn } from './break-lines.ts'
import type { FaceStyle, Family } from './faces.ts'
import { type Item, itemise, levelsOf } from './itemise.ts'
import { fontAwareCache } from './cache.ts'
import { type Paragraph, blocksOf } from '../../shapes/rich-text.ts'
import { advancesOf } from './shape-run.ts'

/** Sets rich text into lines as a browser does under tldraw's stylesheet. */

export interface TextStyle {
  family: Family
  fontSize: number
  lineHeight: number
}

export interface Piece {
  text: string
  /** From the start of the line. */
  x: number
  width: number
  face: FaceStyle
  marks: string[]
  item: Item
}

export interface Line {
  pieces: Piece[]
  top: number
  height: number
  width: number
  fontSize: number
  indent: number
  marker?: string
  /** Whether its paragraph starts on the right. */
  isRightToLeft: boolean
}

export interface SetText {
  lines: Line[]
  height: number
  /** The widest line as set. */
  width: number
  /** The widest line if nothing wrapped. */
  naturalWidth: number
  /** The least width at which no word is split. */
  longestWord: number
}

/** A browser's default sizes for h1 to h6, and tldraw's margins around them. */
const HEADING_SIZES = [2, 1.5, 1.17, 1, 0.83, 0.67]
const HEADING_MARGIN = { top: 5, bottom: 10 }

export function setText(
  richText: TLRichText,
  style: TextStyle,
  maxWidth = Infinity,
  splitWords = true,
): SetText {
  const set: SetText = { lines: [], height: 0, width: 0, naturalWidth: 0, longestWord: 0 }
  let margin = 0
  for (const block of blocksOf(richText)) {
    set.height += Math.max(margin, block.heading ? HEADING_MARGIN.top : 0)
    setBlock(block, style, maxWidth, splitWords, set)
    margin = block.heading ? HEADING_MARGIN.bottom : 0
  }
  set.height += margin
  return set
}

/** A paragraph, shaped but not yet broken into lines. */
interface Shaped {
  text: string
  words: Word[]
  /** The width of the text up to each unit. */
  offsets: Float64Array
  runs: (Pick<Piece, 'face' | 'marks' | 'item'> & Pick<Item, 'start' | 'end'>)[]
  bidi: ReturnType<typeof levelsOf>
}

/** Cached, because fitting a shape to its text typesets the same text at many widths. */
const shapedCache = fontAwareCache<Shaped>(100_000)

function shaped(block: Paragraph, family: Family, fontSize: number): Shaped {
  const text = block.runs.map((run) => run.text).join('')
  const offsets = new Float64Array(text.length + 1)
  let at = 0
  const bidi = levelsOf(text)
  const runs = block.runs.flatMap(({ text: runText, marks }) => {
    const face: FaceStyle = {
      family: marks.includes('code') ? 'mono' : family,
      bold: marks.includes('bold') || block.heading !== undefined,
      italic: marks.includes('italic'),
    }
    const start = at
    const items = itemise(runText, face, bidi?.levels.subarray(start))
    for (const advance of advancesOf(runText, face, items))
      offsets[at + 1] = offsets[at++]! + advance * fontSize
    return items.map((item) => ({ start: start + item.start, end: start + item.end, face, marks, item }))
  })
  return { text, words: wordsIn(text), offsets, runs, bidi }
}

function setBlock(
  block: Paragraph,
  style: TextStyle,
  maxWidth: number,
  splitWords: boolean,
  into: SetText,
): void {
  const fontSize = style.fontSize * (block.heading ? (HEADING_SIZES[block.heading - 1] ?? 2) : 1)
  const height = block.heading ? fontSize * style.lineHeight : Math.round(fontSize * style.lineHeight)
  const plain = { family: style.family, bold: false, italic: false }
  const indent = block.indent && block.indent * advancesOf('0', plain)[0]! * style.fontSize

  const { text, words, offsets, runs, bidi } = shapedCache(
    JSON.stringify([block, style.family, fontSize]),
    () => shaped(block, style.family, fontSize),
  )

  let lineStart = 0
  for (const unwrapped of text.split('\n')) {
    const width = offsets[lineStart + unwrapped.length]! - offsets[lineStart]!
    into.naturalWidth = Math.max(into.naturalWidth, indent + width)
    lineStart += unwrapped.length + 1
  }

  const { lines, longestWord } = breakLines({ text, words, offsets }, maxWidth - indent, splitWords)
  into.longestWord = Math.max(into.longestWord, indent + longestWord)
  let first = 0
  for (const [i, line] of lines.entries()) {
    while (first < runs.length && runs[first]!.end <= line.start) first++
    let last = first
    while (last < runs.length && runs[last]!.start < line.end) last++
    const pieces = runs.slice(first, last).map(({ face, marks, item, start: from, end: to }): Piece => {
      const start = Math.max(from, line.start)
      const end = Math.min(to, line.end)
      const x = offsets[start]! - offsets[line.start]!
      return { text: text.slice(start, end), x, width: offsets[end]! - offsets[start]!, face, marks, item }
    })
    const width = offsets[line.end]! - offsets[line.start]!
    const marker = i === 0 ? block.marker : undefined
    into.lines.push({
      pieces: bidi ? reordered(pieces) : pieces,
      top: into.height,
      height,
      width,
      fontSize,
      indent,
      marker,
      isRightToLeft: bidi?.base === 1,
    })
    into.width = Math.max(into.width, indent + width)
    into.height += height
  }
}

/** Gives a line's pieces their places from left to right, by rule L2 of Unicode's bidirectional algorithm. */
function reordered(pieces: Piece[]): Piece[] {
  const order = [...pieces]
  for (let level = Math.max(0, ...pieces.map(({ item }) => item.level)); level > 0; level--) {
    for (let start = 0; start < order.length; start++) {
      let end = start
      while (end < order.length && order[end]!.item.level >= level) end++
      order.splice(start, end - start, ...order.slice(start, end).toReversed())
      start = end
    }
  }
  let x = 0
  return order.map((piece) => ({ ...piece, x: (x += piece.width) - piece.width }))
}
