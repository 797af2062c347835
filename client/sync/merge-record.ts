import { isEqual, type TLRecord, type TLRichText, toRichText } from 'tldraw'
import { differingFields, fieldsIn, recordWith } from '../../protocol/record-fields.ts'
import { mergeTexts } from '../../protocol/text-merge.ts'

/** Laying one person's change to a record over what others have made of it since. */

/** These make sense only together. */
const PLACE = ['x', 'y', 'rotation', 'parentId']
const WORDS = ['props.richText', 'props.name', 'props.title', 'props.text', 'props.whole']

export const changedFields = (before: TLRecord, after: TLRecord): string[] =>
  differingFields(fieldsIn(before), fieldsIn(after))

export const hasOtherWords = (before: TLRecord, after: TLRecord): boolean =>
  changedFields(before, after).some((field) => WORDS.includes(field))

/** Nothing if a label has marks or lists, which its words alone would lose. */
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

/** Nothing if the field holds no words that can be merged. */
function mergedWords(field: string, versions: unknown[]): unknown {
  if (field === 'props.name') return mergeTexts(...(versions as [string, string, string]))
  const texts = field === 'props.richText' ? (versions as TLRichText[]).map(plainOf) : [undefined]
  return texts.includes(undefined)
    ? undefined
    : toRichText(mergeTexts(...(texts as [string, string, string])))
}

interface Options {
  /** Whose value a field gets that both have changed, unless its words merge. */
  winner: 'mine' | 'theirs'
  /** The fields that are the person's. By default, all that differ. */
  fields?: string[]
}

/** `theirs` with the change from `base` to `mine`. `lostWords` says that the words of one side are not in it. */
export function mergeRecord(
  base: TLRecord,
  mine: TLRecord,
  theirs: TLRecord,
  { winner, fields = changedFields(base, mine) }: Options,
): { record: TLRecord; lostWords: boolean } {
  const typeOf = (record: TLRecord): unknown => 'type' in record && record.type
  // The props of one type mean nothing to another.
  if (typeOf(base) !== typeOf(mine) && isEqual(base, theirs)) return { record: mine, lostWords: false }
  const isSameType = typeOf(base) === typeOf(theirs) && typeOf(base) === typeOf(mine)
  const [old, own, merged] = [fieldsIn(base), fieldsIn(mine), fieldsIn(theirs)]
  const contested = differingFields(old, merged)
  const isMoved = contested.some((field) => PLACE.includes(field))
  let lostWords = false
  for (const field of fields.some((each) => PLACE.includes(each)) && isMoved
    ? [...fields, ...PLACE]
    : fields) {
    const isWords = WORDS.includes(field)
    if (isEqual(own.get(field), merged.get(field))) continue
    if (!isSameType && (field === 'type' || field.startsWith('props.'))) lostWords ||= isWords
    else if (!(PLACE.includes(field) ? isMoved : contested.includes(field))) merged.set(field, own.get(field))
    else if (isWords) {
      const words = mergedWords(field, [old.get(field), own.get(field), merged.get(field)])
      if (words === undefined) lostWords = true
      else merged.set(field, words)
    } else if (winner === 'mine') merged.set(field, own.get(field))
  }
  return { record: recordWith(merged, theirs), lostWords }
}
