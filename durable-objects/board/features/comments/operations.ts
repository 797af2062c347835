import { type Actor, hasRole } from '../../../../protocol/actor.ts'
import { mayDirectAgents } from '../../../../protocol/guests.ts'
import { namesOf } from '../../../../protocol/lists.ts'
import { compact } from '../../../../protocol/metadata.ts'
import type { BoardComment } from '../../../../protocol/operations/comments.ts'
import { badCursor, Problem } from '../../../../protocol/problem.ts'
import type { Handler } from '../../core/handler.ts'
import { serialId, serialOf } from '../../core/serial-ids.ts'
import { linksTo } from '../../core/shape-links.ts'
import { authorityOf } from '../steering/directors.ts'
import { anchorAt } from './anchors.ts'
import { audienceFor, peopleFor } from './audience.ts'
import type { CommentsDeps } from './deps.ts'
import { deleteForNow } from './erase.ts'
import { commentsIn } from './listing.ts'
import { tellAgents, tellPeople } from './notify.ts'
import { post, refusalOfMore } from './post.ts'
import type { Thread } from './threads.ts'
import { isThreadShownTo, noSuchComment, requireOwnComment, requireThread } from './visibility.ts'

const threadNow = (deps: CommentsDeps, actor: Actor, n: number): Promise<BoardComment[]> =>
  commentsIn(deps, actor, [deps.threads.get(n)!])

export const addComment: Handler<CommentsDeps, 'addComment'> = (deps, { text, replyTo, ...place }, caller) =>
  deps.commentQueue.once(caller, async () => {
    const { actor } = caller
    const audience = await audienceFor(deps, actor, text)
    const at =
      replyTo === undefined ? await anchorAt(deps, place) : requireThread(deps, actor, replyTo, 'replyTo')
    const isForCardsAgent =
      'side' in at &&
      actor.kind === 'person' &&
      mayDirectAgents(actor) &&
      audience.people.length + audience.agents.length === 0
    const { n, notes } = await post(deps, actor, { text, at, audience, isForCardsAgent })
    return { id: serialId('c', n), ...compact({ notes }) }
  })

export const listComments: Handler<CommentsDeps, 'listComments'> = async (deps, input, { actor }) => {
  const { resolved, shape, thread, cursor } = input
  const start = cursor ? serialOf('c', cursor) : 1
  if (!start) throw badCursor()
  const record = shape && (deps.shapes.idOf(shape) ?? (await linksTo(deps, [shape], 'shape'))[0]!.record)
  const isWanted = (each: Thread): boolean =>
    each.n >= start &&
    resolved !== (each.resolvedAt === null) &&
    (!record || each.anchor.shape === record) &&
    isThreadShownTo(deps, actor, each)

  deps.mentions.noteReader(actor)
  const threads = thread ? [requireThread(deps, actor, thread, 'thread')] : deps.threads.all()
  return { comments: await commentsIn(deps, actor, threads.filter(isWanted)) }
}

export const updateComment: Handler<CommentsDeps, 'updateComment'> = (deps, { id, text, resolved }, caller) =>
  deps.commentQueue.once(caller, async () => {
    const { actor } = caller
    if (text === undefined && resolved === undefined)
      throw new Problem('bad_input', 'Give `text`, `resolved` or both.')
    const { n } = requireThread(deps, actor, id)
    const notes = text === undefined ? [] : await rewrite(deps, actor, id, text)
    if (resolved) deps.threads.resolve(n, actor.name)
    if (resolved === false) deps.threads.reopen(n)
    return { comments: await threadNow(deps, actor, n), ...compact({ notes }) }
  })

async function rewrite(deps: CommentsDeps, actor: Actor, id: string, text: string): Promise<string[]> {
  const audience = await audienceFor(deps, actor, text)
  const { n, mentioned } = requireOwnComment(deps, actor, id)
  const earlier = JSON.parse(mentioned) as string[]
  deps.threads.edit(n, text.toWellFormed(), actor.name)
  const comment = deps.threads.comment(n)!
  const agents = audience.agents.filter((name) => !earlier.includes(name))
  return [...tellPeople(deps, actor, comment, audience), ...(await tellAgents(deps, actor, comment, agents))]
}

export const readMentions: Handler<CommentsDeps, 'readMentions'> = (deps, { id }, { actor }) => {
  // One can be dismissed even if its thread is no longer shown to this guest.
  const comment = deps.threads.comment(serialOf('c', id))
  const isMentioned = comment && deps.mentions.unreadBy(actor.id).has(comment.n)
  deps.mentions.markRead(actor.id, isMentioned ? comment.thread : requireThread(deps, actor, id).n)
  return {}
}

export const deleteComment: Handler<CommentsDeps, 'deleteComment'> = (deps, { id }, caller) =>
  deps.commentQueue.once(caller, async () => {
    const { n, thread } = requireOwnComment(deps, caller.actor, id)
    deleteForNow(deps, caller.actor, n)
    return { comments: await threadNow(deps, caller.actor, thread) }
  })

export const restoreComment: Handler<CommentsDeps, 'restoreComment'> = async (deps, { id }, { actor }) => {
  const comment = deps.threads.comment(serialOf('c', id))
  const thread = comment && deps.threads.get(comment.thread)!
  if (!thread || !isThreadShownTo(deps, actor, thread)) throw noSuchComment(id)
  if (comment.deletedAt) {
    if (comment.deletedBy !== actor.id && !hasRole(actor, 'owner')) throw noSuchComment(id)
    const refusal = refusalOfMore(deps, thread)
    if (refusal) throw refusal
    deps.threads.restore(comment.n)
  }
  return { comments: await threadNow(deps, actor, thread.n) }
}

export const listMentionable: Handler<CommentsDeps, 'listMentionable'> = async (deps, _input, { actor }) => {
  const others = (await peopleFor(deps, actor)).filter(({ id }) => id !== actor.id)
  const isDirected = (name: string): boolean =>
    (actor.kind !== 'agent' || name !== actor.name) && deps.directors.mayDirect(authorityOf(actor), name)
  return {
    people: [...new Set(namesOf(others))].toSorted((a, b) => a.localeCompare(b)),
    agents: mayDirectAgents(actor) ? namesOf(deps.agents.present()).filter(isDirected) : [],
  }
}
