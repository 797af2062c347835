import { isEqual, type TLRecord, type TLRichText, toRichText } from 'tldraw'
import { differingFields, fieldsIn, recordWith } from '../../protocol/record-fields.ts'
import { mergeTexts } from '../../protocol/text-merge.ts'

/** A three-way merge of one person's change to a record with others' changes since. */

/** Position fields, which are merged as a unit. */
const PLACE = ['x', 'y', 'rotation', 'parentId']
const TEXT_FIELDS = ['props.richText', 'props.name', 'props.title', 'props.text', 'props.whole']

export const changedFields = (before: TLRecord, after: TLRecord): string[] =>
  differingFields(fieldsIn(before), fieldsIn(after))

export const hasDifferentText = (before: TLRecord, after: TLRecord): boolean =>
  changedFields(before, after).some((field) => TEXT_FIELDS.includes(field))

/** A label as plain text, or undefined if it has formatting that a text merge would lose. */
function plainOf(richText: TLRichText): string | undefined {
  const paragraphs = richText.content as { type: string; content?: { text?: string; marks?: unknown[] }[] }[]
  const isPlain = paragraphs.every(
    ({ type, content = [] }) =>
      type === 'paragraph' && content.every(({ text, marks }) => text !== undefined && !marks?.length),
  )
  return isPlain
    ? paragraphs.map(({ content = [] }) => content.map(({ text }) => text).join('')).join('\n')
    : undefined
}

/** Merges a text field's base, own and other versions. Returns undefined if the field cannot be merged. */
function mergedText(field: string, versions: unknown[]): unknown {
  if (field === 'props.name') return mergeTexts(...(versions as [string, string, string]))
  const texts = field === 'props.richText' ? (versions as TLRichText[]).map(plainOf) : [undefined]
  return texts.includes(undefined)
    ? undefined
    : toRichText(mergeTexts(...(texts as [string, string, string])))
}

interface Options {
  /** Who wins a field that both sides changed. Text is merged instead. */
  winner: 'mine' | 'theirs'
  /** The fields that are the person's. By default, all that differ. */
  fields?: string[]
}

/** Applies the change from `base` to `mine` onto `theirs`. `lostText` means that one side's text could not be kept. */
export function mergeRecord(
  base: TLRecord,
  mine: TLRecord,
  theirs: TLRecord,
  { winner, fields = changedFields(base, mine) }: Options,
): { record: TLRecord; lostText: boolean } {
  const typeOf = (record: TLRecord): unknown => 'type' in record && record.type
  // The props of one type mean nothing to another.
  if (typeOf(base) !== typeOf(mine) && isEqual(base, theirs)) return { record: mine, lostText: false }
  const isSameType = typeOf(base) === typeOf(theirs) && typeOf(base) === typeOf(mine)
  const [old, own, merged] = [fieldsIn(base), fieldsIn(mine), fieldsIn(theirs)]
  const contested = differingFields(old, merged)
  const isMoved = contested.some((field) => PLACE.includes(field))
  let lostText = false
  for (const field of fields.some((each) => PLACE.includes(each)) && isMoved
    ? [...fields, ...PLACE]
    : fields) {
    const isText = TEXT_FIELDS.includes(field)
    if (isEqual(own.get(field), merged.get(field))) continue
    if (!isSameType && (field === 'type' || field.startsWith('props.'))) lostText ||= isText
    else if (!(PLACE.includes(field) ? isMoved : contested.includes(field))) merged.set(field, own.get(field))
    else if (isText) {
      const words = mergedText(field, [old.get(field), own.get(field), merged.get(field)])
      if (words === undefined) lostText = true
      else merged.set(field, words)
    } else if (winner === 'mine') merged.set(field, own.get(field))
  }
  return { record: recordWith(merged, theirs), lostText }
}
