import type { CardType } from '../protocol/cards.ts'
import type { Kind } from './kind.ts'

/** The bundlers expand this pattern to every kind's folder, and make a lazy chunk of each. */
export const loadKind = async (type: CardType): Promise<Kind> =>
  ((await import(`./${type}/card.ts`)) as { kind: Kind }).kind
