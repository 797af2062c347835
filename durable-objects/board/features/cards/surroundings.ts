import { feedOf } from '../../../../cards/feed.ts'
import { appearanceOf, type CardProps, type CardShape } from '../../../../cards/record.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { factsOf } from '../../../../protocol/cards.ts'
import type { CardComment } from '../../../../protocol/operations/cards.ts'
import type { Task } from '../../../../protocol/operations/steering/tasks.ts'
import { commentsOnDiff } from '../comments/listing.ts'
import { tasksShownTo } from '../steering/task-visibility.ts'
import type { CardsDeps } from './deps.ts'

/** What a card shows of the board. The worker fetches the uploads that this refers to. */
export interface Surroundings {
  tasks?: Task[]
  comments?: CardComment[]
  feed?: CardProps
  /** Of an app. */
  error?: string
  capture?: { image: string; isStale: boolean }
}

export function surroundingsOf(deps: CardsDeps, card: CardShape, actor: Actor): Surroundings {
  const { records, cards } = deps
  switch (factsOf(card.type).needs) {
    case 'tasks':
      return { tasks: tasksShownTo(deps, actor) }
    case 'comments':
      return { comments: commentsOnDiff(deps, actor, card.id) }
    case 'feed':
      return { feed: feedOf(card.id, records)?.props }
    case 'capture': {
      const { capture, captureOf, error } = cards.get(card.id) ?? {}
      const isStale = captureOf?.split(' ')[0] !== appearanceOf(card.props).split(' ')[0]
      // A stale capture is a picture of what the card once held.
      const isShown = capture && !(isStale && actor.guest)
      return { ...(isShown && { capture: { image: capture, isStale } }), ...(error && { error }) }
    }
    default:
      return {}
  }
}
