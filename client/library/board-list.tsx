import { useInfiniteQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { call, reasonOf } from '../api.ts'
import { Message } from '../ui/message.tsx'
import { BoardRow } from './board-row.tsx'
import { NewBoardButton } from './new-board-button.tsx'

const PAGE_SIZE = 30
/** Agents make boards while the list is open. */
const REFRESH = 5000

export function BoardList(): ReactNode {
  const list = useInfiniteQuery({
    queryKey: ['boards'],
    queryFn: ({ pageParam: cursor }) => call('listBoards', { cursor, limit: PAGE_SIZE }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ cursor }) => cursor,
    refetchInterval: ({ state }) => (state.data ? REFRESH : false),
  })
  if (list.isPending) {
    return (
      <div className="plate" role="status" aria-label="Loading boards">
        {[1, 2, 3].map((row) => (
          <div key={row} className="board-row board-row-loading" />
        ))}
      </div>
    )
  }
  if (!list.data) {
    return (
      <div className="plate" role="alert">
        <Message icon="warning-triangle" title="The boards did not load" detail={reasonOf(list.error)}>
          <button className="button outlined" onClick={() => void list.refetch()}>
            Try again
          </button>
        </Message>
      </div>
    )
  }

  const boards = list.data.pages.flatMap((page) => page.boards)
  if (boards.length === 0) {
    return (
      <div className="plate">
        <Message
          icon="tool-pencil"
          title="No boards yet"
          detail="Start one yourself, or connect an agent and ask it to draw. Its boards show up here."
        >
          <NewBoardButton label="Start a board" />
        </Message>
      </div>
    )
  }
  return (
    <>
      {list.isError && (
        <p className="library-stale" role="alert">
          This list may be out of date. {reasonOf(list.error)}
        </p>
      )}
      <ul className="plate" aria-labelledby="boards">
        {boards.map((board) => (
          <BoardRow key={board.id} board={board} />
        ))}
      </ul>
      {list.hasNextPage && (
        <button className="button outlined library-more" onClick={() => void list.fetchNextPage()}>
          {list.isFetchingNextPage ? 'Loading…' : 'Show more'}
        </button>
      )}
    </>
  )
}
