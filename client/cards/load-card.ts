import type { Kind } from '../../cards/kind.ts'
import { loadKind } from '../../cards/load-kind.ts'
import type { Views } from '../../cards/view/host.ts'
import type { CardType } from '../../protocol/cards.ts'

const VIEWS = import.meta.glob<Views>('../../cards/*/view.tsx')
const loading = new Map<CardType, Promise<[Kind, Views]>>()

export function loadCard(type: CardType): Promise<[Kind, Views]> {
  if (!loading.has(type))
    loading.set(type, Promise.all([loadKind(type), VIEWS[`../../cards/${type}/view.tsx`]?.() ?? {}]))
  return loading.get(type)!
}
