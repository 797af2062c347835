import { remember, useRemembered } from '../remembered.ts'
import './boards.css'
import { useInfiniteQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect } from 'react'
import { isProblem } from '../../protocol/problem.ts'
import { call } from '../api.ts'
import { AllBoardsLink } from '../ui/message.tsx'
import { BoardCard } from './board-card.tsx'
import { NewBoardButton } from './new-board-button.tsx'
import { LoadFailed, Notice } from './notices.tsx'
import { pollOnceLoaded } from './use-library.ts'

const PAGE_SIZE = 30

const EMPTY = {
  all: {
    icon: 'tool-pencil',
    title: 'No boards yet',
    detail: 'Start one yourself, or connect an agent and ask it to draw. Its boards show up here.',
  },
  folder: {
    icon: 'tool-pencil',
    title: 'This folder has no boards',
    detail: "Choose this folder in a board's details, or start a board here.",
  },
  pinned: {
    icon: 'bookmark',
    title: 'Nothing is pinned',
    detail: 'Pin a board in its details. Agents then get a brief of it whenever they list the boards.',
  },
  trashed: {
    icon: 'trash',
    title: 'The trash is empty',
    detail: 'A board stays here until you restore it or delete it.',
  },
} as const

export function BoardList({ listId }: { listId: string }): ReactNode {
  const only = listId === 'pinned' || listId === 'trashed' ? listId : undefined
  const folder = (!only && listId) || undefined
  const list = useInfiniteQuery({
    queryKey: ['boards', 'list', listId],
    queryFn: ({ pageParam: cursor }) => call('browse', { cursor, limit: PAGE_SIZE, only, folder }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ cursor }) => cursor,
    refetchInterval: pollOnceLoaded,
  })
  const { hasNextPage, isFetching, isError, fetchNextPage } = list
  const pages = list.data?.pages.length ?? 0
  // Back and a reload show as many pages as were there.
  const isShort = pages < (useRemembered<number>('pages') ?? 0)
  useEffect(() => {
    if (isShort && hasNextPage && !isFetching && !isError) void fetchNextPage()
  }, [isShort, hasNextPage, isFetching, isError, fetchNextPage, pages])
  useEffect(() => void (!isShort && remember('pages', pages)), [isShort, pages])

  if (list.isPending) {
    return (
      <div className="board-cards" role="status" aria-label="Loading boards">
        {[1, 2, 3].map((row) => (
          <div key={row} className="plate board-card board-card-loading" />
        ))}
      </div>
    )
  }
  if (folder && isProblem(list.error, 'not_found'))
    return (
      <Notice
        icon="question-mark"
        title="Folder not found"
        detail="It may have been removed. Its boards are kept."
      >
        <AllBoardsLink />
      </Notice>
    )
  if (!list.data) return <LoadFailed what="The boards" error={list.error} />

  const boards = list.data.pages.flatMap((page) => page.boards)
  if (boards.length === 0)
    return (
      <Notice {...EMPTY[only ?? (folder ? 'folder' : 'all')]}>
        {!only && <NewBoardButton label="Start a board" folder={folder} />}
      </Notice>
    )
  return (
    <>
      <ul className="board-cards" aria-labelledby="boards">
        {boards.map((board) => (
          <BoardCard key={board.id} board={board} />
        ))}
      </ul>
      {hasNextPage && (
        <button className="button outlined" onClick={() => void fetchNextPage()}>
          {list.isFetchingNextPage ? 'Loading…' : 'Show more'}
        </button>
      )}
    </>
  )
}
