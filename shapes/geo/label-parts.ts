import { type TLGeoShape, type TLRichText, toRichText } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { detailsOf } from '../details.ts'
import { blocksOf, richTextFrom, type TextRun } from '../rich-text.ts'
import { formOf, hasRows } from './forms.ts'

/**
 * A shape's second line and its rows are paragraphs of its one rich text. So a person edits them in place,
 * and stock tldraw, search and history all see them.
 */
export interface LabelParts {
  main: TLRichText
  sub?: TextRun[]
  rows: TextRun[][]
}

const linesOf = (richText: TLRichText): TextRun[][] => blocksOf(richText).map(({ runs }) => runs)

/** A shape with rows has its title, then its second line, then the rows. In any other, the second line is last. */
export function labelPartsOf(shape: Pick<TLGeoShape, 'props' | 'meta'>): LabelParts {
  const { richText } = shape.props
  const { content } = richText
  const withContent = (part: unknown[]): TLRichText =>
    part.length > 0 ? { ...richText, content: part } : toRichText('')
  const hasSub = detailsOf(shape).hasSub && content.length > 1
  if (hasRows(formOf(shape))) {
    const rest = linesOf(withContent(content.slice(1, LIMITS.rows + 2)))
    return {
      main: withContent(content.slice(0, 1)),
      sub: hasSub ? rest.shift() : undefined,
      rows: content.length > 1 ? rest : [],
    }
  }
  if (!hasSub) return { main: richText, rows: [] }
  return {
    main: withContent(content.slice(0, -1)),
    sub: linesOf(withContent(content.slice(-1))).flat(),
    rows: [],
  }
}

/** The rich text that holds these parts. With `isTitle`, the lines of `main` become one paragraph. */
export function joinLabel({ main, sub, rows }: LabelParts, isTitle: boolean): TLRichText {
  const asOneParagraph = (): TLRichText =>
    richTextFrom([linesOf(main).flatMap((runs, i) => (i > 0 ? [{ text: '\n', marks: [] }, ...runs] : runs))])
  const first = isTitle && main.content.length > 1 ? asOneParagraph() : main
  return { ...main, content: [...first.content, ...richTextFrom([...(sub ? [sub] : []), ...rows]).content] }
}
