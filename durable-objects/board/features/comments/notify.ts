import { requirePage } from '../../../../canvas/outline/find-page.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { authorOf, lineNameOf } from '../../../../protocol/comment-text.ts'
import { mayDirectAgents } from '../../../../protocol/guests.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { idsOf, namesOf } from '../../../../protocol/lists.ts'
import type { BoardComment } from '../../../../protocol/operations/comments.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { count, quote, someQuoted, words } from '../../../../protocol/wording.ts'
import { serialId, serialOf } from '../../core/serial-ids.ts'
import { sendMessage } from '../steering/message-operations.ts'
import { shapeOf } from './anchors.ts'
import type { Audience } from './audience.ts'
import type { CommentsDeps } from './deps.ts'
import { commentsIn } from './listing.ts'
import type { StoredComment, Thread } from './threads.ts'
import { hiddenFromOf } from './visibility.ts'

/** Tells those whom a comment mentions. Each function returns notes for its author on who was not told. */

/** Characters of each earlier comment in a message, and of all of them. */
const EARLIER = { each: 600, all: LIMITS.messageLength - LIMITS.commentLength - 1500 }

/** After an edit, only those who were not mentioned before are told. */
export function tellPeople(
  deps: CommentsDeps,
  actor: Actor,
  comment: StoredComment,
  audience: Audience,
): string[] {
  const { threads, mentions } = deps
  const { people, agents, unknown } = audience
  const earlier = JSON.parse(comment.mentioned) as string[]
  threads.setMentioned(comment.n, [...new Set([...namesOf(people), ...agents])])
  mentions.keepOnly(comment.n, idsOf(people))

  const hiddenFrom = hiddenFromOf(deps, threads.get(comment.thread)!)
  const notes =
    unknown.length > 0 ? [`Nobody here is called ${someQuoted(unknown, 5, LIMITS.nameLength)}.`] : []
  for (const { id, name, linkAt } of people) {
    if (id === actor.id || earlier.includes(name)) continue
    if (linkAt && linkAt >= hiddenFrom)
      notes.push(`${name} was not told: their link does not show this thread.`)
    else mentions.add(comment.n, id)
  }
  return notes
}

function subjectOf(deps: CommentsDeps, first: BoardComment): string {
  const { shape, label, removed, line, code, side, x, y, page } = first
  if (removed) return words('something that is no longer on the board', label && `(${quote(label)})`)
  if (!shape) return `the point ${x},${y} of the page ${quote(requirePage(deps.records.pages(), page!).name)}`
  if (!line) return words(quote(shape), label && `(${quote(label)})`)
  return words(!side && quote(shape), lineNameOf(first), code?.trim() && quote(code.trim(), 200))
}

/** A comment as an agent is sent it: with its place, and as much of the rest of its thread as fits. */
async function messageFor(
  deps: CommentsDeps,
  actor: Actor,
  thread: Thread,
  own: StoredComment,
): Promise<string> {
  const all = await commentsIn(deps, actor, [thread])
  const others = all.filter(({ id }) => id !== serialId('c', own.n))
  const head = `Comment on ${subjectOf(deps, all[0]!)}: ${own.text}`
  // Programs read a new comment on a diff in just this form.
  if (others.length === 0 && thread.anchor.side) return head

  let room = EARLIER.all
  const latest = others
    .map((comment) => `${authorOf(comment)}: ${quote(comment.text, EARLIER.each)}`)
    .toReversed()
    .filter((line) => (room -= line.length + 1) >= 0)
  const cut = others.length - latest.length
  return [
    head,
    ...(others.length > 0
      ? [`The rest of its thread${cut > 0 ? `, without the first ${count(cut, 'comment')}` : ''}:`]
      : []),
    ...latest.toReversed(),
    `Your answer to this message appears in the thread, ${serialId('c', thread.n)}.`,
  ].join('\n')
}

/** Sends a comment to each of these agents. `undefined` among them stands for all agents. */
export async function tellAgents(
  deps: CommentsDeps,
  actor: Actor,
  comment: StoredComment,
  agents: (string | undefined)[],
): Promise<string[]> {
  const others = agents.filter((name) => actor.kind !== 'agent' || name !== actor.name)
  if (others.length === 0) return []
  if (!mayDirectAgents(actor))
    return others.map(
      (name) => `${name} was not told: your ${actor.guest ? 'link' : 'role'} does not let you direct agents.`,
    )

  const thread = deps.threads.get(comment.thread)!
  const text = await messageFor(deps, actor, thread, comment)
  const shapes = [shapeOf(deps, thread.anchor)?.id ?? []].flat()
  const notes: string[] = []
  for (const to of others) {
    try {
      const { id } = await sendMessage(
        deps,
        { kind: 'comment', text, words: comment.text, to, shapes },
        { actor },
      )
      deps.threads.noteMessage(comment, serialOf('m', id))
    } catch (error) {
      if (!(error instanceof Problem)) throw error
      notes.push(`${to ? `${to} was not` : 'No agent was'} told. ${error.message}`)
    }
  }
  return notes
}
