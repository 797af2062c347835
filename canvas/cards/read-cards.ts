import type { Kind, Reading } from '../../cards/kind.ts'
import { FIT, fittedHeight, MEASURES, roomIn, TYPE } from '../../cards/look.ts'
import type { Content } from '../../cards/record.ts'
import { type CardType, factsOf } from '../../protocol/cards.ts'
import { Problem } from '../../protocol/problem.ts'
import { type FontLoader, withFonts } from '../text/fonts.ts'
import { typeset } from './typeset.tsx'

export interface CardToRead {
  type: CardType
  content: Content
  /** The input field that its text came from, for error messages. */
  field: string
  /** A fixed width. Without one, the content decides. */
  w?: number
  /** The width that it has, which it keeps unless its words need more. */
  currentW?: number
  hasImage: boolean
}

export type MeasuredReading = Reading & { w: number; h: number; isMeasured: boolean }

/**
 * Checks each card's content, and finds the size that suits it.
 *
 * @example
 * const [{ w, h }] = await readCards([{ type: 'markdown', content, field: 'text', hasImage: false }], fonts, loadKind)
 */
export async function readCards(
  cards: CardToRead[],
  fonts: FontLoader,
  loadKind: (type: CardType) => Promise<Kind>,
): Promise<MeasuredReading[]> {
  const readings: MeasuredReading[] = []
  for (const card of cards) {
    try {
      readings.push(await readCard(card, await loadKind(card.type), fonts))
    } catch (error) {
      throw error instanceof Problem ? new Problem(error.code, error.message, card.field) : error
    }
  }
  return readings
}

async function readCard(
  { type, content, w: given, currentW, hasImage }: CardToRead,
  kind: Kind,
  fonts: FontLoader,
): Promise<MeasuredReading> {
  const reading = await kind.read(content)
  const usual = currentW ?? Math.ceil(Math.min(reading.w ?? factsOf(type).w, FIT.widest))
  const least = reading.leastW ? Math.min(reading.leastW + 2 * MEASURES.padding, FIT.widestForWords) : 0
  const w = given ?? Math.max(usual, Math.ceil(least))
  if (reading.h !== undefined) return { ...reading, w, h: reading.h, isMeasured: false }
  const room = roomIn({ w, h: FIT.most }, kind.isFlush)
  const blocks = await kind.blocks(
    { ...content, text: reading.text ?? content.text },
    {
      room,
      theme: 'light',
      lines: Math.ceil(FIT.most / TYPE.small[1]),
      image: hasImage ? { src: '' } : undefined,
    },
  )
  const height = await withFonts(fonts, () => typeset(blocks, room, kind.isFlush ? 0 : undefined).h)
  return { ...reading, w, h: fittedHeight(height, kind.isFlush), isMeasured: true }
}
