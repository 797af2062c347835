import { memo, useState, type ReactNode } from 'react'
import { useEditor, useValue } from 'tldraw'
import { sortedBy } from '../../protocol/lists.ts'
import { count } from '../../protocol/wording.ts'
import { QueryState } from '../panel/query-state.tsx'
import { useRefetchAfterEdits } from '../panel/use-refetch-after-edits.ts'
import { Choices } from '../ui/choices.tsx'
import { Icon } from '../ui/icon.tsx'
import { Byline } from './comment-item.tsx'
import { COMMENT_TOOL } from './comment-tool.ts'
import { areMarksHidden, openThread } from './open-thread.ts'
import { placeNameOf } from './places.ts'
import { showThread } from './use-arrivals.ts'
import {
  isUnread,
  startOf,
  type Thread,
  threadWith,
  useCanComment,
  useComments,
  useThreads,
} from './use-threads.ts'

const FILTERS = {
  Open: ([{ resolved }]: Thread): boolean => !resolved,
  Unread: isUnread,
  Resolved: ([{ resolved }]: Thread): boolean => resolved,
}
type Filter = keyof typeof FILTERS

const EMPTY: Record<Filter, string> = {
  Open: 'No thread is open.',
  Unread: 'You have read every comment that mentions you.',
  Resolved: 'No thread has been resolved.',
}
const PAGE_SIZE = 100

const Row = memo(function Row({ thread, isOpen }: { thread: Thread; isOpen: boolean }): ReactNode {
  const editor = useEditor()
  const [first] = thread
  const place = useValue('place', () => placeNameOf(editor, first), [editor, first])
  const replies = thread.length - 1
  return (
    <li>
      <button
        className="panel-item thread-row"
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        onClick={() => showThread(editor, thread)}
      >
        <span className="panel-line">
          <Byline {...first} />
          {isUnread(thread) && <span className="unread">Unread</span>}
        </span>
        <span className="thread-start" dir="auto">
          {startOf(first, 300)}
        </span>
        <span className="quiet">
          <bdi>{place}</bdi>
          {replies > 0 && ` · ${replies === 1 ? '1 reply' : `${replies} replies`}`}
        </span>
      </button>
    </li>
  )
})

/** The board's threads, with the latest written in first. */
export function CommentsTab(): ReactNode {
  const editor = useEditor()
  const query = useComments()
  const threads = useThreads()
  const opened = threadWith(threads, useValue(openThread)?.id)
  const isHidden = useValue(areMarksHidden)
  const canComment = useCanComment()
  const [filter, setFilter] = useState<Filter>('Open')
  const [most, setMost] = useState(PAGE_SIZE)
  // The numbers of lines follow a card's text.
  useRefetchAfterEdits(
    'comments',
    threads.some(([{ line }]) => line),
  )

  // A thread that is being read keeps its row, though it is no longer unread.
  const isListed = (thread: Thread): boolean =>
    FILTERS[filter](thread) || (filter === 'Unread' && thread === opened)
  const listed = sortedBy(
    threads.filter(isListed),
    (thread) => -Math.max(...thread.map(({ id }) => Number(id.slice(1)))),
  )
  const howTo =
    filter === 'Open' && canComment
      ? ' To start one, choose Comment in the toolbar and click anywhere on the board.'
      : ''

  return (
    <>
      <div className="panel-line filters">
        <Choices<Filter>
          label="Threads"
          choices={Object.keys(FILTERS) as Filter[]}
          chosen={filter}
          onChoose={setFilter}
        />
        <span className="grow" />
        <button className="button small outlined" onClick={() => areMarksHidden.set(!isHidden)}>
          {isHidden ? 'Show marks' : 'Hide marks'}
        </button>
        {canComment && (
          <button
            className="button small outlined"
            aria-label="New comment"
            onClick={() => editor.setCurrentTool(COMMENT_TOOL)}
          >
            <Icon name="plus" />
            New
          </button>
        )}
      </div>
      <div className="panel-body">
        <QueryState query={query} empty={listed.length === 0 && EMPTY[filter] + howTo} />
        <ul>
          {listed.slice(0, most).map((thread) => (
            <Row key={thread[0].thread} thread={thread} isOpen={thread === opened} />
          ))}
        </ul>
        {listed.length > most && (
          <button className="button" onClick={() => setMost(most + PAGE_SIZE)}>
            Show more of {count(listed.length, 'thread')}
          </button>
        )}
      </div>
    </>
  )
}
