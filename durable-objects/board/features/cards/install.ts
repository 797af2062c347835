import type { Core } from '../../core/core.ts'
import type { CommentsDeps } from '../comments/deps.ts'
import type { LibraryDeps } from '../library/deps.ts'
import { CardStates } from './card-states.ts'
import type { CardsDeps } from './deps.ts'
import { refuseIfFollowing } from './policy.ts'
import { TypingLog } from './typing-log.ts'

export function installCards(core: Core, library: LibraryDeps, comments: CommentsDeps): CardsDeps {
  const cards = new CardStates(core.sql, core.announce)
  core.hooks.policies.push(refuseIfFollowing)
  core.hooks.onCommit.push((write) => cards.noteAuthors(write))
  return { ...core, ...library, ...comments, cards, typing: new TypingLog() }
}
