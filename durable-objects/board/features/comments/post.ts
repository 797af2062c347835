import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import type { Anchor } from '../../../../protocol/metadata.ts'
import type { Input } from '../../../../protocol/operations.ts'
import type { Message } from '../../../../protocol/operations/steering/messages.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { serialOf } from '../../core/serial-ids.ts'
import { cardsAgentOf } from '../cards/cards-agent.ts'
import { shapeLabelOf, shapeOf } from './anchors.ts'
import { type Audience, audienceOf } from './audience.ts'
import type { CommentsDeps } from './deps.ts'
import { tellAgents, tellPeople } from './notify.ts'
import { type StoredComment, type Thread, writtenBy } from './threads.ts'
import { isAuthor } from './visibility.ts'

/** How a comment comes to be in a thread: written there, or sent as the answer to a message from it. */

interface Post {
  text: string
  /** Where a new thread is to be, or the thread to reply in. */
  at: Anchor | Thread
  audience: Audience
  /** Whether it also goes to the agent that made its card, or else to all agents. */
  isForCardsAgent: boolean
}

/** Why a board, or a thread of it, takes no more comments, if it does not. */
export function refusalOfMore({ threads }: CommentsDeps, thread?: Thread): Problem | undefined {
  if (threads.isFull)
    return new Problem('too_large', `A board has ${LIMITS.comments} comments at most. Delete some.`)
  if (thread && thread.comments.length >= LIMITS.threadComments)
    return new Problem('too_large', `A thread has ${LIMITS.threadComments} comments at most. Start another.`)
  return undefined
}

/** Stores a comment and tells its audience. */
export async function post(
  deps: CommentsDeps,
  actor: Actor,
  { text, at, audience, isForCardsAgent }: Post,
): Promise<{ n: number; notes: string[] }> {
  const { threads, mentions } = deps
  const refusal = refusalOfMore(deps, 'comments' in at ? at : undefined)
  if (refusal) throw refusal

  mentions.noteReader(actor)
  const shape = shapeOf(deps, 'comments' in at ? at.anchor : at)
  const written = writtenBy(actor, text)
  const n =
    'comments' in at
      ? reply(deps, actor, at, text)
      : threads.start(at, written, { label: shape && shapeLabelOf(shape) })

  const comment = threads.comment(n)!
  const agents = new Set<string | undefined>(audience.agents)
  if (isForCardsAgent && shape) {
    const own = cardsAgentOf(deps, shape.id, actor.name)
    if (own || agents.size === 0) agents.add(own)
  }
  const notes = tellPeople(deps, actor, comment, audience)
  if ('comments' in at && actor.kind === 'agent') settleMessages(deps, actor, at, n)
  return { n, notes: [...notes, ...(await tellAgents(deps, actor, comment, [...agents]))] }
}

/** A person's reply opens a resolved thread again. */
function reply({ threads, mentions }: CommentsDeps, actor: Actor, thread: Thread, text: string): number {
  if (actor.kind === 'person') threads.reopen(thread.n)
  mentions.markRead(actor.id, thread.n)
  return threads.add(thread.n, writtenBy(actor, text))
}

/** An answer is unread for the person who asked, as if it mentioned them. */
function tellAsker({ mentions }: CommentsDeps, { authorId, isAgent }: StoredComment, answer: number): void {
  if (authorId && !isAgent) mentions.add(answer, authorId)
}

/** An agent's reply counts as its answer to the thread's messages that it has taken. */
function settleMessages(deps: CommentsDeps, { name }: Actor, thread: Thread, answer: number): void {
  const { threads, queue, announce } = deps
  const waiting = queue.waiting(name)
  for (const message of queue.open(name).filter((n) => !waiting.includes(n))) {
    const asked = threads.behind(message)
    if (asked?.thread !== thread.n) continue
    queue.finish(message, name, 'done')
    tellAsker(deps, asked, answer)
    announce('messages', 'agents')
  }
}

/** Puts the answer to a message in the thread that the message came from. It tells no agent, so two cannot keep each other going. */
export function postAnswer(
  deps: CommentsDeps,
  original: Message,
  { text }: Input<'sendMessage'>,
  actor: Actor,
): void {
  const { threads, mentions } = deps
  const asked = threads.behind(serialOf('m', original.id))
  const thread = asked && threads.get(asked.thread)!
  const last = thread?.comments.at(-1)
  if (!asked || !last || refusalOfMore(deps, thread)) return

  // A fairy that was mentioned twice while it worked gives both the same answer.
  const isRepeat = last.text === text && isAuthor(actor, last)
  const n = isRepeat ? last.n : threads.add(asked.thread, writtenBy(actor, text))
  if (!isRepeat) tellPeople(deps, actor, threads.comment(n)!, audienceOf(deps, text, mentions.seen()))
  if (asked.authorId !== actor.id) tellAsker(deps, asked, n)
}
