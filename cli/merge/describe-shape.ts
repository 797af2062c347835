import type { TLRichText, TLShapeId } from '@tldraw/tlschema'
import { END_FIELDS, targetOf, type Shapes } from '../../protocol/changes.ts'
import type { RecordFields } from '../../protocol/record-fields.ts'
import { chosenNameOf } from '../../protocol/shape-names.ts'
import { quote, words } from '../../protocol/wording.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'

/** Names a shape of a `.tldr` file for a person. */

export const LABEL_LENGTH = 60

export interface Card {
  type: string
  title: string
  text: string
  options: Record<string, unknown>
  summary: string
  /** The preview that its stand-in shows. */
  label: string
}

export const cardOf = (fields: RecordFields): Card | undefined =>
  fields.get('meta.drawroomCard') as Card | undefined

export function labelOf(fields: RecordFields): string {
  const richText = fields.get('props.richText') as TLRichText | undefined
  return (
    cardOf(fields)?.title ??
    (richText ? plainTextOf(richText) : String(fields.get('props.name') ?? fields.get('props.altText') ?? ''))
  )
}

/** Its id if someone chose one. Otherwise its type, or for an arrow its ends. */
export function nameOf(fields: RecordFields, shapes: Shapes): string {
  const chosen = chosenNameOf(fields.get('id') as TLShapeId)
  if (chosen) return chosen
  const ends = END_FIELDS.flatMap((end) => shapes.get(targetOf(fields.get(end)) ?? '') ?? [])
  if (ends.length === 2) return ends.map((end) => shortNameOf(end, shapes)).join('>')
  return String(
    cardOf(fields)?.type ?? fields.get('meta.form') ?? fields.get('props.geo') ?? fields.get('type'),
  )
}

export const shortNameOf = (fields: RecordFields, shapes: Shapes): string =>
  chosenNameOf(fields.get('id') as TLShapeId) ??
  (labelOf(fields) ? quote(labelOf(fields), 30) : nameOf(fields, shapes))

/** `db "Orders DB"` */
export const describeShape = (fields: RecordFields, shapes: Shapes): string =>
  words(nameOf(fields, shapes), labelOf(fields) && quote(labelOf(fields), LABEL_LENGTH))
