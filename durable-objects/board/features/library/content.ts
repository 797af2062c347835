import type { TLRichText, TLShape } from '@tldraw/tlschema'
import { richTextOf } from '../../../../canvas/schema.ts'
import { linkOf } from '../../../../protocol/links.ts'
import { plainTextOf } from '../../../../shapes/rich-text.ts'
import { isCard, labelOf } from '../../../../cards/record.ts'
import { fingerprint } from '../../../../protocol/fingerprint.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { linksIn } from '../../../../protocol/wiki-links.ts'
import { clip } from '../../../../protocol/wording.ts'
import type { Content } from '../../../workspace/catalog/intake.ts'
import type { SearchEntry } from '../../../workspace/catalog/search-entries.ts'
import { textOf } from '../../core/long-texts.ts'
import type { Records } from '../../core/records.ts'
import { sourceLinkOf } from '../sources/stamps-in-use.ts'

/** What the library is told of a shape. It is read from the records alone, so a board needs no editor for it. */

const LABEL_LENGTH = 120
/** The cards that hold prose. In the others, `[[` is code or data. */
const LINKING = ['markdown', 'status']

const withoutCode = (richText: TLRichText): TLRichText =>
  JSON.parse(JSON.stringify(richText), (_, node: { type?: string; marks?: { type: string }[] } | null) =>
    node?.type === 'text' && node.marks?.some(({ type }) => type === 'code')
      ? { type: 'text', text: ' ' }
      : node,
  ) as TLRichText

export function endsOf(records: Records, shape: TLShape): Content['ends'] {
  if (shape.type !== 'arrow') return undefined
  const bindings = records.bindingsOf(shape.id).filter(({ fromId }) => fromId === shape.id)
  const at = (terminal: string): string | null =>
    bindings.find(({ props }) => props.terminal === terminal)?.toId ?? null
  return [at('start'), at('end')]
}

/** A fingerprint of what a shape says. Moving or restyling the shape does not change it. */
export const fingerprintOf = (records: Records, shape: TLShape): string =>
  fingerprint(
    JSON.stringify([
      textOf(shape),
      isCard(shape) && [
        shape.type,
        shape.props.title,
        shape.props.whole,
        shape.props.file,
        shape.props.options.status,
      ],
      'assetId' in shape.props && shape.props.assetId,
      endsOf(records, shape),

      ...(shape.meta.link ? [shape.meta.link] : []),
    ]),
  )

/** `whole` is its text, of which a long card's record has only the start. */
export function contentOf(records: Records, shape: TLShape, name: string, whole: string): Content {
  const text = whole.toWellFormed()
  const richText = richTextOf(shape)
  const prose =
    richText && text.includes('[[')
      ? plainTextOf(withoutCode(richText))
      : LINKING.includes(shape.type)
        ? text
        : ''
  const [firstLine = '', ...rest] = isCard(shape) ? [] : text.trim().split('\n')
  return {
    name,
    kind: isCard(shape) ? 'card' : shape.type === 'arrow' ? 'arrow' : 'shape',
    label: clip(isCard(shape) ? labelOf(shape) : firstLine, LABEL_LENGTH),
    summary: isCard(shape) ? shape.props.summary : clip(rest.join(' '), LIMITS.readmeLength),
    text,
    print: fingerprintOf(records, shape),
    links: linksIn(`${linkOf(shape) ?? ''}\n${prose}`),
    source: sourceLinkOf(shape),
    ends: endsOf(records, shape),
  }
}

/** Leaves out the names that tldraw gives, or a search for "page" would list every board. */
export const namedPagesOf = (records: Records): SearchEntry[] =>
  records
    .pages()
    .filter(({ name }) => !/^Page \d+$/.test(name))
    .map(({ id, name }) => ({ record: id, label: clip(name.toWellFormed(), LABEL_LENGTH) }))
