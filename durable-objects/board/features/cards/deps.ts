import type { Core } from '../../core/core.ts'
import type { CommentsDeps } from '../comments/deps.ts'
import type { LibraryDeps } from '../library/deps.ts'
import type { CardStates } from './card-states.ts'
import type { TypingLog } from './typing-log.ts'

/** What cards do beyond being shapes: shared typing, forms, and pages that send messages. */
export interface CardsDeps extends CommentsDeps, Pick<Core, 'commit'>, Pick<LibraryDeps, 'indexer'> {
  cards: CardStates
  typing: TypingLog
}
