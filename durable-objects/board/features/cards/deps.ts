import type { Core } from '../../core/core.ts'
import type { LibraryDeps } from '../library/deps.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { CardStates } from './card-states.ts'
import type { TypingLog } from './typing-log.ts'

/** What cards do beyond being shapes: shared typing, comments, forms, and pages that send messages. */
export interface CardsDeps
  extends SteeringDeps, Pick<Core, 'commit' | 'texts'>, Pick<LibraryDeps, 'indexer'> {
  cards: CardStates
  typing: TypingLog
}
