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

/** Tabs that hear of every change at once, and the milliseconds between two notices of a topic for each further tab, and at most. */
const CROWD = { from: 4, each: 40, most: 500 }

/** On a crowded board each notice is many frames, and tabs spread their fetches anyway. So a topic's notices are spaced, and the last is never dropped. */
export function spacedForCrowd(tell: (topic: Topic) => void, tabs: () => number): (topic: Topic) => void {
  /** For each topic that was told a moment ago, whether it has changed since. */
  const recent = new Map<Topic, boolean>()
  return function announce(topic) {
    if (recent.has(topic)) return void recent.set(topic, true)
    tell(topic)
    const gap = Math.min(CROWD.most, CROWD.each * (tabs() - CROWD.from))
    if (gap <= 0 || topic === 'presenting') return
    recent.set(topic, false)
    setTimeout(() => {
      const hasChanged = recent.get(topic)
      recent.delete(topic)
      if (hasChanged) announce(topic)
    }, gap)
  }
}
