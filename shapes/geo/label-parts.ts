import { type TLGeoShape, type TLRichText, toRichText } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { detailsOf } from '../details.ts'
import { blocksOf, type RichNode, richTextFrom, sliceOfRuns, type TextRun } from '../rich-text.ts'
import { formOf, hasRows } from './forms.ts'

/**
 * A shape's second line and its rows are blocks of its one rich text. So a person edits them in place,
 * and stock tldraw, search and history all see them. The second line is the smallest kind of heading.
 */
export interface LabelParts {
  main: TLRichText
  sub?: TextRun[]
  rows: TextRun[][]
}

type Labelled = Pick<TLGeoShape, 'props' | 'meta'>

const SUB = { type: 'heading', attrs: { level: 6 } }

const isSub = ({ type, attrs }: RichNode): boolean => type === SUB.type && attrs?.level === SUB.attrs.level
const documentOf = (content: RichNode[]): TLRichText =>
  content.length > 0 ? { type: 'doc', content } : toRichText('')
const linesOf = (nodes: RichNode[]): TextRun[][] =>
  blocksOf({ type: 'doc', content: nodes }).map(({ runs }) => runs)
const paragraphsOf = (lines: TextRun[][]): RichNode[] => richTextFrom(lines).content as RichNode[]
const asOneLine = (nodes: RichNode[]): TextRun[] =>
  linesOf(nodes).flatMap((runs, i) => (i > 0 ? [{ text: '\n', marks: [] }, ...runs] : runs))

/** A shape with rows has its title, then its second line, then the rows. In any other, the second line is last. */
function nodesOf(shape: Labelled): Record<keyof LabelParts, RichNode[]> {
  const nodes = shape.props.richText.content as RichNode[]
  const at = detailsOf(shape).hasSub ? nodes.findIndex(isSub) : -1
  if (hasRows(formOf(shape))) {
    const others = nodes.filter((_node, i) => i !== at)
    return { main: others.slice(0, 1), sub: at < 0 ? [] : [nodes[at]!], rows: others.slice(1) }
  }
  if (at < 0) return { main: nodes, sub: [], rows: [] }
  // The text editor adds an empty paragraph after a heading.
  return {
    main: nodes.slice(0, at),
    sub: nodes.slice(at).filter((node, i) => i === 0 || node.content),
    rows: [],
  }
}

/** The parts as they are shown, which is within the limits on rows. */
export function labelPartsOf(shape: Labelled): LabelParts {
  const { main, sub, rows } = nodesOf(shape)
  const { richText } = shape.props
  return {
    // tldraw caches by the identity of a rich text.
    main: main === richText.content ? richText : documentOf(main),
    sub: sub.length > 0 ? asOneLine(sub) : undefined,
    rows: linesOf(rows)
      .slice(0, LIMITS.rows)
      .map((runs) => sliceOfRuns(runs, 0, LIMITS.rowLength)),
  }
}

/**
 * The shape's rich text with some parts replaced, and the rest untouched. An empty `sub` removes it.
 * When it gains or loses rows, the lines after the first become its rows, or its rows become lines.
 */
export function relabelled(shape: Labelled, changes: Partial<LabelParts>, withRows: boolean): TLRichText {
  const now = nodesOf(shape)
  const hadRows = hasRows(formOf(shape))
  if (!(changes.main ?? changes.sub ?? changes.rows) && withRows === hadRows) return shape.props.richText
  const given = changes.main?.content as RichNode[] | undefined
  const sub = changes.sub
    ? paragraphsOf(changes.sub.length > 0 ? [changes.sub] : []).map((node) => ({ ...node, ...SUB }))
    : now.sub
  const main = documentOf(given ?? now.main).content as RichNode[]
  if (!withRows) return documentOf([...main, ...(given ? [] : now.rows), ...sub])
  if (!hadRows && !changes.rows) return documentOf([main[0]!, ...sub, ...main.slice(1)])
  const title = main.length > 1 ? paragraphsOf([asOneLine(main)]) : main
  return documentOf([...title, ...sub, ...(changes.rows ? paragraphsOf(changes.rows) : now.rows)])
}
