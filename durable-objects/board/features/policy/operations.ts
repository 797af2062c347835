import type { Caller } from '../../../idempotency-store.ts'
import { internal } from '../../core/handler.ts'
import { excerptOf } from '../steering/requests.ts'
import type { PolicyDeps } from './deps.ts'

export const setPolicy = internal(
  { refusedIf: 'fenced' },
  async (
    { policy, timeline, indexer }: PolicyDeps,
    { text }: { text: string },
    { actor }: Caller,
  ): Promise<object> => {
    if (text !== policy.text)
      timeline.record(
        actor,
        'control',
        text ? `set the board's policy${excerptOf(text)}` : "removed the board's policy",
      )
    policy.text = text
    await indexer.flush()
    return {}
  },
)
