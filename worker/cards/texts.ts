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

export async function stageText(uploads: Uploads, text: string): Promise<Pick<CardProps, 'text' | 'whole'>> {
  const head = headOf(text)
  return { text: head, whole: head === text ? '' : await uploads.stageAny(new TextEncoder().encode(text)) }
}
