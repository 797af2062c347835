import type { TLRichText } from '@tldraw/tlschema'

/** Reads tldraw's rich text, which is a ProseMirror document, without ProseMirror. */

export interface RichNode {
  type: string
  text?: string
  attrs?: { level?: number; start?: number }
  marks?: { type: string }[]
  content?: RichNode[]
}

export interface TextRun {
  text: string
  marks: string[]
}

/** A paragraph or a heading. A hard break is a `\n` in its runs. */
export interface Paragraph {
  runs: TextRun[]
  heading?: number
  /** The indent of a list item, in `ch`. */
  indent: number
  marker?: string
}

const BULLETS = ['•', '◦', '▪']

export function blocksOf(richText: TLRichText): Paragraph[] {
  const blocks: Paragraph[] = []
  let marker: string | undefined
  const visit = (node: RichNode, indent: number, depth: number): void => {
    const children = node.content ?? []
    if (node.type === 'paragraph' || node.type === 'heading') {
      const heading = node.type === 'heading' ? (node.attrs?.level ?? 1) : undefined
      blocks.push({ runs: children.map(runOf), heading, indent, marker })
      marker = undefined
    } else if (node.type === 'bulletList' || node.type === 'orderedList') {
      const isOrdered = node.type === 'orderedList'
      const padding = 0.625 + (isOrdered ? Math.min(3, String(children.length).length) : 1)
      for (const [i, item] of children.entries()) {
        marker = isOrdered ? `${(node.attrs?.start ?? 1) + i}.` : BULLETS[Math.min(depth, 2)]
        visit(item, indent + padding, depth + 1)
      }
    } else {
      for (const child of children) visit(child, indent, depth)
    }
  }
  visit(richText as RichNode, 0, 0)
  return blocks
}

const runOf = (node: RichNode): TextRun => ({
  text: node.type === 'hardBreak' ? '\n' : (node.text ?? ''),
  marks: node.marks?.map((mark) => mark.type) ?? [],
})

/** Undoes soft wraps (soft-wrap.ts): a break after a space reads as that space, and one after a zero-width space as nothing. */
export const withoutSoftWraps = (paragraph: string): string => paragraph.replace(/(?<= )\n|\u200b\n/g, '')

/** The text as an agent reads and writes it. */
export const plainTextOf = (richText: TLRichText): string =>
  blocksOf(richText)
    .map(({ runs, marker }) => (marker ? `${marker} ` : '') + withoutSoftWraps(textOfRuns(runs)))
    .join('\n')

/** A paragraph for each line of runs. A `\n` within a run is a hard break. */
export function richTextFrom(lines: TextRun[][]): TLRichText {
  const content = lines.map((runs) => {
    const nodes = runs.flatMap(({ text, marks }) =>
      text
        .toWellFormed()
        .split(/(\n)/)
        .filter(Boolean)
        .map((part) =>
          part === '\n'
            ? { type: 'hardBreak' }
            : {
                type: 'text',
                text: part,
                ...(marks.length > 0 && { marks: marks.map((type) => ({ type })) }),
              },
        ),
    )
    return nodes.length > 0 ? { type: 'paragraph', content: nodes } : { type: 'paragraph' }
  })
  return { type: 'doc', content }
}

/** The part of some runs between two offsets in their text. */
export function sliceOfRuns(runs: TextRun[], start: number, end = Infinity): TextRun[] {
  let at = 0
  return runs.flatMap(({ text, marks }) => {
    const part = text.slice(Math.max(0, start - at), Math.max(0, end - at))
    at += text.length
    return part ? { text: part, marks } : []
  })
}

export const textOfRuns = (runs: TextRun[]): string => runs.map(({ text }) => text).join('')
