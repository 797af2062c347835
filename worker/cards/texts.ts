import { type CardProps, headOf } from '../../cards/record.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Uploads } from '../uploads/uploads.ts'

/** A long text is an upload, and only its start is in the card's record. */

export async function wholeTextOf(uploads: Uploads, { text, whole }: CardProps): Promise<string> {
  if (!whole) return text
  const stored = await uploads.get(whole)
  if (!stored)
    throw new Problem(
      'not_found',
      "This card's text is not among the board's uploads. Give it its text again.",
    )
  return stored.text()
}

/** `base` is the `whole` of the text that this one replaces, if that was long too. */
export async function stageText(
  uploads: Uploads,
  text: string,
  base = '',
): Promise<Pick<CardProps, 'text' | 'whole'>> {
  const head = headOf(text)
  if (head === text) return { text, whole: '' }
  const whole = await (base
    ? uploads.stageRevision(text, base)
    : uploads.stageAny(new TextEncoder().encode(text)))
  return { text: head, whole }
}
