import { memo, useRef, type CSSProperties, type ReactNode } from 'react'
import { useEditor, usePassThroughWheelEvents, useValue } from 'tldraw'
import { count } from '../../protocol/wording.ts'
import type { Point } from '../../shapes/geometry.ts'
import { LEGIBLE_ZOOM } from '../panel/on-shape.tsx'
import { useOwnKeys } from '../panel/use-own-keys.ts'
import { areMarksHidden, openThread } from './open-thread.ts'
import { pagePointOf } from './places.ts'
import { isUnread, startOf, type Thread, threadWith, useThreads } from './use-threads.ts'

/** Screen pixels beyond the view at which a mark still shows in part. */
const REACH = 40

/** Undefined while the point of the page is out of view. */
function useMarkStyle({ x, y }: Point, rank = 0): CSSProperties | undefined {
  const editor = useEditor()
  return useValue(
    'mark',
    () => {
      if (!editor.getViewportPageBounds().containsPoint({ x, y }, REACH / editor.getZoomLevel()))
        return undefined
      const { x: left, y: top } = editor.pageToViewport({ x, y })
      return { left, top, '--rank': rank }
    },
    [editor, x, y, rank],
  )
}

interface MarkProps extends Point {
  thread: Thread
  /** How many other marks are at the same point before it. */
  rank: number
  isOpen: boolean
}

const Mark = memo(function Mark({ thread, rank, isOpen, ...point }: MarkProps): ReactNode {
  const [first] = thread
  const style = useMarkStyle(point, rank)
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

function NewMark({ rank, ...point }: Point & { rank: number }): ReactNode {
  const style = useMarkStyle(point, rank)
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
  const stacks = useValue(
    'marks',
    () => {
      const marked = threads.filter((thread) => thread === opened || !(thread[0].resolved || isHidden))
      const marks = [...marked, ...(open?.place && !opened ? [undefined] : [])].flatMap((thread) => {
        const point = pagePointOf(editor, thread?.[0] ?? open!.place!)
        return point ? { thread, x: point.x, y: point.y } : []
      })
      return [...Map.groupBy(marks, ({ x, y }) => `${Math.round(x)} ${Math.round(y)}`).values()]
    },
    [editor, threads, open, opened, isHidden],
  )

  return (
    <div ref={layer} className="comment-marks" data-far={isFar || undefined} {...useOwnKeys()}>
      {stacks.flatMap((stack) =>
        stack.map(({ thread, ...point }, rank) =>
          thread ? (
            <Mark key={thread[0].thread} {...point} thread={thread} rank={rank} isOpen={thread === opened} />
          ) : (
            <NewMark key="new" {...point} rank={rank} />
          ),
        ),
      )}
    </div>
  )
}
