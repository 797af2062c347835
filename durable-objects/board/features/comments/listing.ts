import type { Actor } from '../../../../protocol/actor.ts'
import { compact } from '../../../../protocol/metadata.ts'
import type { CardComment } from '../../../../protocol/operations/cards.ts'
import type { BoardComment } from '../../../../protocol/operations/comments.ts'
import { serialId } from '../../core/serial-ids.ts'
import { currentLines, isRemoved, shapeLabelOf, shapeNameOf, shapeOf } from './anchors.ts'
import type { CommentsDeps } from './deps.ts'
import type { Thread } from './threads.ts'
import { isAuthor, isThreadShownTo } from './visibility.ts'

/** Threads as callers are given them. */

function placeOf(deps: CommentsDeps, actor: Actor, { anchor, label }: Thread): Partial<BoardComment> {
  const { shape: record, ...rest } = anchor
  const removed = isRemoved(deps, anchor) || undefined
  // A guest is not told what a removed shape was.
  if (removed && actor.guest) return { removed }
  if (!record) return { ...rest, removed }
  const shape = shapeOf(deps, anchor)
  return {
    ...rest,
    removed,
    record,
    shape: shapeNameOf(deps, record),
    label: shape ? shapeLabelOf(shape) : (label ?? undefined),
  }
}

export async function commentsIn(
  deps: CommentsDeps,
  actor: Actor,
  threads: Thread[],
): Promise<BoardComment[]> {
  const lines = await currentLines(deps, threads)
  const unread = deps.mentions.unreadBy(actor.id)

  return threads.flatMap((thread) => {
    const line = lines.get(thread)
    const place = {
      ...placeOf(deps, actor, thread),
      ...(lines.has(thread) && (line ? { line } : { outdated: true })),
      resolvedBy: thread.resolvedBy ?? undefined,
    }
    return thread.comments.map((comment, i): BoardComment => ({
      id: serialId('c', comment.n),
      thread: serialId('c', thread.n),
      text: comment.text,
      by: comment.author,
      byKind: comment.isAgent ? 'agent' : 'person',
      resolved: thread.resolvedAt !== null,
      ...compact({
        at: comment.at ? new Date(comment.at).toISOString() : undefined,
        guest: comment.isGuest === 1,
        isYours: isAuthor(actor, comment),
        editedBy: comment.editedBy,
        mentions: JSON.parse(comment.mentioned) as string[],
        unread: unread.has(comment.n),
        messages:
          thread.toldAt === null ? [] : deps.threads.messagesOf(comment.n).map((n) => serialId('m', n)),
      }),
      ...(i === 0 ? place : { replyTo: serialId('c', thread.comments[0]!.n) }),
    }))
  })
}

/** The open threads on a diff's lines, which it shows between them. */
export function commentsOnDiff(deps: CommentsDeps, actor: Actor, card: string): CardComment[] {
  return deps.threads.on(card).flatMap((thread) => {
    const { path = '', line, side, code = '' } = thread.anchor
    if (!line || !side || thread.resolvedAt !== null || !isThreadShownTo(deps, actor, thread)) return []
    const [first, ...replies] = thread.comments.map(({ author, text }) => ({ by: author, text }))
    const [message = 0] = deps.threads.messagesOf(thread.n)
    return {
      thread: serialId('c', thread.n),
      path,
      line,
      side,
      code,
      ...first!,
      message: serialId('m', message),
      replies,
    }
  })
}
