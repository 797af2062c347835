import { type CardToRead, type MeasuredReading, readCards } from '../../canvas/cards/read-cards.ts'
import { fontLoaderOf } from '../../canvas/text/fonts.ts'
import type { Kind } from '../../cards/kind.ts'
import type { CardType } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { unwrap } from '../../protocol/problem.ts'
import type { Env } from '../env.ts'

/** The kinds whose parsers are small and quick. */
const LIGHT_KINDS: Partial<Record<CardType, () => Promise<{ kind: Kind }>>> = {
  markdown: () => import('../../cards/markdown/card.ts'),
  code: () => import('../../cards/code/card.ts'),
  diff: () => import('../../cards/diff/card.ts'),
  table: () => import('../../cards/table/card.ts'),
}
const MOST_CARDS = 3

/** Checks and measures cards. A short edit is done here, so that it does not wait behind another board's layout or script in the studio. */
export async function readCardsWhereQuickest(env: Env, cards: CardToRead[]): Promise<MeasuredReading[]> {
  const length = cards.reduce((sum, { content }) => sum + content.text.length, 0)
  if (cards.length > MOST_CARDS || length > LIMITS.cardHead || cards.some(({ type }) => !LIGHT_KINDS[type]))
    return unwrap(await env.STUDIO.readCards(cards))
  return readCards(
    cards,
    fontLoaderOf(env.ASSETS, '/fonts'),
    async (type) => (await LIGHT_KINDS[type]!()).kind,
  )
}
