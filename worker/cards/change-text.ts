import { cleanText } from '../../canvas/draw/shape-props.ts'
import { type CardType, factsOf } from '../../protocol/cards.ts'
import type { ShapeInput } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'

function edited(text: string, edit: NonNullable<ShapeInput['edit']>, field: string): string {
  const [old, next] = [cleanText(edit.old), cleanText(edit.new)]
  const parts = text.split(old, 3)
  if (parts.length === 2) return parts.join(next)
  const why =
    parts.length === 1
      ? 'is not in the card. Read it again'
      : 'is in the card more than once. Give more of the text round it'
  throw new Problem('bad_input', `${quote(old, 60)} ${why}.`, `${field}.edit.old`)
}

/** A card's text after an edit and an append, in that order. */
export function changedText(
  type: CardType,
  given: string,
  { edit, append }: Partial<ShapeInput>,
  field: string,
): string {
  const start = cleanText(given).replace(/^\ufeff/, '')
  const text = edit ? edited(start, edit, field) : start
  if (!append) return text
  const added = cleanText(append)
  return factsOf(type).isByLine && text
    ? `${text.replace(/\n$/, '')}\n${added.replace(/^\n/, '')}`
    : text + added
}
