import type { Topic } from '../../../protocol/notices.ts'

export type Announce = (...topics: Topic[]) => void

/** Tells tabs what to fetch again: once for each topic, and after the write that is under way. */
export function createAnnouncer(tell: (topic: Topic) => void): Announce {
  const pending = new Set<Topic>()
  const flush = (): void => {
    for (const topic of pending) tell(topic)
    pending.clear()
  }
  return (...topics) => {
    if (pending.size === 0) queueMicrotask(flush)
    for (const topic of topics) pending.add(topic)
  }
}
