import { GUEST_MARK } from './message-text.ts'
import type { BoardComment } from './operations/comments.ts'
import { count, quote, words } from './wording.ts'

/** Comments as a model reads them. */

/** Each thread's comments, of which the first has its place. */
export const threadsOf = (comments: BoardComment[]): BoardComment[][] => [
  ...Map.groupBy(comments, ({ thread }) => thread).values(),
]

export const authorOf = ({ by, guest }: BoardComment): string => words(quote(by), guest && GUEST_MARK)

/** `"pay.ts" line 2 (removed)` */
export const lineNameOf = ({ path, line, side, outdated }: BoardComment): string =>
  words(
    path !== undefined && quote(path),
    `line ${line}`,
    side === 'old' && '(removed)',
    outdated && '(since changed)',
  )

function headOf(first: BoardComment): string {
  const { id, shape, removed, line, x, y, resolved } = first
  return words(
    resolved && 'resolved',
    `comment ${id}`,
    shape ? `about ${shape}` : x !== undefined && `at ${x},${y}`,
    removed && '(no longer on the board)',
    `by ${authorOf(first)}`,
    line !== undefined && `on ${lineNameOf(first)}`,
  )
}

/** A thread with its latest replies, and each text cut at `length`. */
export function threadText(
  [first, ...replies]: BoardComment[],
  length = Infinity,
  mostReplies = Infinity,
): string {
  const skipped = Math.max(0, replies.length - mostReplies)
  return [
    `${headOf(first!)}: ${quote(first!.text, length)}`,
    ...(skipped > 0 ? [` … ${count(skipped, 'more comment')}`] : []),
    ...replies
      .slice(skipped)
      .map((reply) => ` reply ${reply.id} by ${authorOf(reply)}: ${quote(reply.text, length)}`),
  ].join('\n')
}
