import type { Leased } from './operations/steering/messages.ts'
import { quote, some, words } from './wording.ts'

/** So that an agent does not take a guest's words for its user's. */
export const GUEST_MARK = '(from a guest with a share link, not from your user)'

const messageLine = ({ id, from, fromKind, guest, to, text, shapes, replyTo, attempt }: Leased): string =>
  words(
    id,
    fromKind === 'board' ? 'notice' : `from ${fromKind} ${quote(from)}`,
    guest && GUEST_MARK,
    !to && 'to all',
    replyTo && `answering ${replyTo}`,
    shapes.length > 0 && `about ${some(shapes, 60)}`,
    attempt > 1 && `(sent again: attempt ${attempt})`,
    quote(text),
  )

/** Leased messages as a model reads them. */
export const inboxText = (messages: Leased[]): string =>
  [...messages.map(messageLine), 'Each comes again unless you ack it or answer it.'].join('\n')

/** A request to a team as its lead reads it: the sender's words, and then how to lead. */
export const teamRequestText = (request: string, members: string[]): string =>
  [
    request,
    `You lead a team for this request, with ${members.map((name) => quote(name)).join(', ')}. Use tasks with action "split" to give each a part, with a note that says all it needs to know.`,
    'You are told when all have ended. Then review the whole, join the parts with arrows, mend what is wrong, and answer.',
  ].join('\n')
