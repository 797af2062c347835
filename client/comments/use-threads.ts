import type { UseQueryResult } from '@tanstack/react-query'
import { useMemo } from 'react'
import { hasRole } from '../../protocol/actor.ts'
import { threadsOf } from '../../protocol/comment-text.ts'
import type { Output } from '../../protocol/operations.ts'
import type { BoardComment } from '../../protocol/operations/comments.ts'
import { clip } from '../../protocol/wording.ts'
import { useBoard } from '../board/board-context.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { plainStartOf } from '../steering/plain-start.ts'

/** Its first comment has its place. */
export type Thread = [BoardComment, ...BoardComment[]]

export const useComments = (): UseQueryResult<Output<'listComments'>> =>
  useBoardQuery('comments', 'listComments')

export function useThreads(): Thread[] {
  const { data } = useComments()
  return useMemo(() => threadsOf(data?.comments ?? []) as Thread[], [data])
}

export const threadWith = (threads: Thread[], comment: string | undefined): Thread | undefined =>
  threads.find((thread) => thread.some(({ id, thread: own }) => comment === id || comment === own))

/** A person's words stay as they were typed. */
export const startOf = ({ text, byKind }: BoardComment, length: number): string =>
  (byKind === 'agent' ? plainStartOf : clip)(text, length)

export const isUnread = (thread: Thread): boolean => thread.some(({ unread }) => unread)

export const useCanComment = (): boolean => hasRole(useBoard().board, 'commenter')
