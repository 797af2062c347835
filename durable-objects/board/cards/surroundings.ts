import { feedOf } from '../../../cards/feed.ts'
import { appearanceOf, type CardProps, type CardShape } from '../../../cards/record.ts'
import { factsOf } from '../../../protocol/cards.ts'
import type { CardComment } from '../../../protocol/operations/cards.ts'
import type { Task } from '../../../protocol/operations/tasks.ts'
import type { Parts } from '../parts.ts'

/** What a card shows of the board. The worker fetches the uploads that this refers to. */
export interface Surroundings {
  tasks?: Task[]
  comments?: CardComment[]
  feed?: CardProps
  capture?: { image: string; isStale: boolean }
}

export function surroundingsOf({ records, tasks, cards }: Parts, card: CardShape): Surroundings {
  switch (factsOf(card.type).needs) {
    case 'tasks':
      return { tasks: tasks.all() }
    case 'comments':
      return { comments: cards.comments(card.id) }
    case 'feed':
      return { feed: feedOf(card.id, records)?.props }
    case 'capture': {
      const { capture, captureOf } = cards.get(card.id) ?? {}
      const isStale = captureOf?.split(' ')[0] !== appearanceOf(card.props).split(' ')[0]
      return capture ? { capture: { image: capture, isStale } } : {}
    }
    default:
      return {}
  }
}
