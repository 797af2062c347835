import { fill } from '../../canvas/scene/paging.ts'
import { threadsOf, threadText } from '../../protocol/comment-text.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Output } from '../../protocol/operations.ts'
import { count } from '../../protocol/wording.ts'

/** Where a reply has several threads. */
const SHOWN = { length: 400, replies: 5 }

function commentList({ comments }: Output<'listComments'>): string {
  const threads = threadsOf(comments)
  if (threads.length < 2) return threads[0] ? threadText(threads[0]) : 'No comments.'
  const { lines } = fill(
    threads.map((thread) => threadText(thread, SHOWN.length, SHOWN.replies)),
    LIMITS.sceneTokens,
  )
  const next = threads[lines.length]?.[0]
  return [
    ...lines,
    'Give `thread` to read one whole.',
    ...(next
      ? [`Left out: ${count(threads.length - lines.length, 'thread')}. Go on with cursor "${next.thread}".`]
      : []),
  ].join('\n')
}

const withNotes = (text: string, notes: string[] = []): string =>
  [text, ...notes.map((note) => `note: ${note}`)].join('\n')

const stateOf = ({ comments: [first], notes }: Output<'updateComment'>): string =>
  withNotes(
    first
      ? `done. The thread ${first.thread} is ${first.resolved ? 'resolved' : 'open'}.`
      : 'done. Its thread is gone.',
    notes,
  )

export const COMMENT_TEXTS = {
  addComment: ({ id, notes }: Output<'addComment'>): string => withNotes(`commented ${id}`, notes),
  listComments: commentList,
  updateComment: stateOf,
  deleteComment: stateOf,
  restoreComment: stateOf,
}
