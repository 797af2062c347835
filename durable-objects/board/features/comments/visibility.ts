import { type Actor, hasRole } from '../../../../protocol/actor.ts'
import { mayReadComments } from '../../../../protocol/guests.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import { serialOf } from '../../core/serial-ids.ts'
import { isRemoved } from './anchors.ts'
import type { CommentsDeps } from './deps.ts'
import type { StoredComment, Thread, ThreadHistory } from './threads.ts'

/** Which comments a caller is shown, and which they may change. */

/**
 * A guest is shown a thread if their link was made before this time. So they see what is open, as with tasks, and
 * nothing of the past: what had been resolved, sent to an agent or left without its shape.
 */
export const hiddenFromOf = (
  deps: CommentsDeps,
  { anchor, startedAt, toldAt, resolvedAt }: ThreadHistory,
): number =>
  isRemoved(deps, anchor)
    ? startedAt
    : Math.min(toldAt ?? Number.MAX_SAFE_INTEGER, resolvedAt ?? Number.MAX_SAFE_INTEGER)

export const isThreadShownTo = (deps: CommentsDeps, actor: Actor, thread: Thread): boolean =>
  mayReadComments(actor) && (!actor.guest || actor.guest.since < hiddenFromOf(deps, thread))

/** An agent's workers share its comments. Where only a name is known, a guest cannot claim it, as guests choose their own. */
export const isAuthor = (actor: Actor, { authorId, author, isAgent, isGuest }: StoredComment): boolean =>
  authorId
    ? authorId === actor.id
    : !actor.guest && !isGuest && author === actor.name && Boolean(isAgent) === (actor.kind === 'agent')

export const noSuchComment = (id: string, field = 'id'): Problem =>
  new Problem('not_found', `there is no comment ${quote(id)}.`, field)

/** The thread that has a comment, or that it started before it was deleted. */
export function requireThread(deps: CommentsDeps, actor: Actor, id: string, field = 'id'): Thread {
  const n = serialOf('c', id)
  const thread = deps.threads.get(deps.threads.comment(n)?.thread ?? n)
  if (thread?.comments.length && isThreadShownTo(deps, actor, thread)) return thread
  throw noSuchComment(id, field)
}

export function requireOwnComment(deps: CommentsDeps, actor: Actor, id: string): StoredComment {
  const comment = requireThread(deps, actor, id).comments.find(({ n }) => n === serialOf('c', id))
  if (!comment) throw noSuchComment(id)
  if (isAuthor(actor, comment) || hasRole(actor, 'owner')) return comment
  throw new Problem(
    'forbidden',
    `Only ${quote(comment.author)} or an owner may change or delete this comment.`,
  )
}
