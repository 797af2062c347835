import { memo, useRef, type CSSProperties, type ReactNode } from 'react'
import { useEditor, usePassThroughWheelEvents, useValue } from 'tldraw'
import { count } from '../../protocol/wording.ts'
import { LEGIBLE_ZOOM } from '../panel/on-shape.tsx'
import { useOwnKeys } from '../panel/use-own-keys.ts'
import { areMarksHidden, openThread, type ThreadPlace } from './open-thread.ts'
import { pagePointOf } from './places.ts'
import { isUnread, startOf, type Thread, threadWith, useThreads } from './use-threads.ts'

/** Screen pixels beyond the view at which a mark still shows in part. */
const REACH = 40

function useMarkStyle(place: ThreadPlace, rank = 0): CSSProperties | undefined {
  const editor = useEditor()
  return useValue(
    'mark',
    () => {
      const point = pagePointOf(editor, place)
      const view = editor.getViewportPageBounds()
      if (!point || !view.containsPoint(point, REACH / editor.getZoomLevel())) return undefined
      const { x: left, y: top } = editor.pageToViewport(point)
      return { left, top, '--rank': rank }
    },
    [editor, place, rank],
  )
}

/** `rank` is how many other marks are at the same place before it. */
const Mark = memo(function Mark({
  thread,
  rank,
  isOpen,
}: {
  thread: Thread
  rank: number
  isOpen: boolean
}): ReactNode {
  const [first] = thread
  const style = useMarkStyle(first, rank)
  const size = count(thread.length, 'comment')
  return (
    style && (
      <button
        className="comment-mark"
        style={style}
        data-unread={isUnread(thread) || undefined}
        title={`${first.by}: ${startOf(first, 200)}`}
        aria-label={`${size}${isUnread(thread) ? ', unread' : ''}. ${first.by}: ${startOf(first, 60)}`}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        onClick={() => openThread.set({ id: first.thread })}
      >
        {thread.length}
      </button>
    )
  )
})

function NewMark({ place }: { place: ThreadPlace }): ReactNode {
  const style = useMarkStyle(place)
  return (
    style && (
      <span className="comment-mark" data-new style={style} aria-hidden>
        +
      </span>
    )
  )
}

/** A mark for each open thread, and for a resolved one while it is being read. */
export function CommentMarks(): ReactNode {
  const editor = useEditor()
  const threads = useThreads()
  const open = useValue(openThread)
  const isHidden = useValue(areMarksHidden)
  const isFar = useValue('is far', () => editor.getZoomLevel() < LEGIBLE_ZOOM, [editor])
  const layer = useRef<HTMLDivElement>(null)
  usePassThroughWheelEvents(layer)

  const opened = threadWith(threads, open?.id)
  const marked = threads.filter((thread) => thread === opened || !(thread[0].resolved || isHidden))
  const stacks = Map.groupBy(marked, ([{ record, page, x, y, path, line }]) =>
    JSON.stringify([record, page, x, y, path, line]),
  )

  return (
    <div ref={layer} className="comment-marks" data-far={isFar || undefined} {...useOwnKeys()}>
      {[...stacks.values()].flatMap((stack) =>
        stack.map((thread, rank) => (
          <Mark key={thread[0].thread} thread={thread} rank={rank} isOpen={thread === opened} />
        )),
      )}
      {open?.place && !opened && <NewMark place={open.place} />}
    </div>
  )
}
