import type { Core } from '../../core/core.ts'
import { serialOf } from '../../core/serial-ids.ts'
import type { LibraryDeps } from '../library/deps.ts'
import { CardStates } from './card-states.ts'
import type { CardsDeps } from './deps.ts'
import { refuseIfFollowing } from './policy.ts'
import { TypingLog } from './typing-log.ts'

export function installCards(core: Core, library: LibraryDeps): CardsDeps {
  const cards = new CardStates(core.sql, core.announce)
  core.hooks.policies.push(refuseIfFollowing)
  library.steeringHooks.onAnswer.push(
    ({ id }) => cards.isComment(serialOf('m', id)) && core.announce('cards', 'metadata'),
  )
  return { ...core, ...library, cards, typing: new TypingLog() }
}
