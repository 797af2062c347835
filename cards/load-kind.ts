import type { CardType } from '../protocol/cards.ts'
import type { Kind } from './kind.ts'

/** The bundlers find each folder by this pattern, and keep it apart until it is needed. */
export const loadKind = async (type: CardType): Promise<Kind> =>
  ((await import(`./${type}/card.ts`)) as { kind: Kind }).kind
