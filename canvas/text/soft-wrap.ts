import type { TLRichText } from '@tldraw/tlschema'
import { blocksOf, type RichNode } from '../../shapes/rich-text.ts'
import { setText, type TextStyle } from './set-text.ts'

/**
 * Inserts line breaks where a text would wrap at `width`, for shapes such as diamonds, where tldraw would
 * wrap too late. Each break follows a space, which is how `plainTextOf` tells it from the author's own. In a
 * script without spaces, a zero-width space is added.
 */
export function softWrapped(richText: TLRichText, style: TextStyle, width: number): TLRichText {
  const content = (richText.content as RichNode[]).map((paragraph) => {
    const alone = { type: 'doc', content: [paragraph] }
    const nodes = paragraph.content ?? []
    if (paragraph.type !== 'paragraph' || nodes.some(({ type }) => type !== 'text')) return paragraph
    const text = blocksOf(alone)[0]!
      .runs.map((run) => run.text)
      .join('')
    const breaks: number[] = []
    let at = 0
    for (const { pieces } of setText(alone, style, width, false).lines.slice(0, -1)) {
      at += pieces.reduce((length, piece) => length + piece.text.length, 0)
      while (/\s/.test(text[at] ?? '')) at++
      if (text[at - 1] === ' ' || !/^[ -~]*$/.test(text.slice(at - 1, at + 1))) breaks.push(at)
    }
    return breaks.length === 0 ? paragraph : { ...paragraph, content: withBreaks(nodes, breaks) }
  })
  return { ...richText, content }
}

function withBreaks(nodes: RichNode[], breaks: number[]): RichNode[] {
  const isBreak = new Set(breaks)
  let start = 0
  return nodes.flatMap((node) => {
    const offset = start
    start += node.text!.length
    const cuts = [offset, ...breaks.filter((at) => at > offset && at < start), start]
    return cuts.slice(1).flatMap((end, i) => {
      const text = node.text!.slice(cuts[i]! - offset, end - offset)
      if (!isBreak.has(end)) return { ...node, text }
      return [{ ...node, text: text.endsWith(' ') ? text : `${text}\u200b` }, { type: 'hardBreak' }]
    })
  })
}
