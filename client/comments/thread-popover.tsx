import { type CSSProperties, type ReactNode, type RefObject, useEffect, useRef, useState } from 'react'
import { clamp, type TLEventInfo, useEditor, useValue } from 'tldraw'
import { clip } from '../../protocol/wording.ts'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { fullPageCard } from '../cards/full-page-card.ts'
import { useBoardAction } from '../panel/use-board-query.ts'
import { useOwnKeys } from '../panel/use-own-keys.ts'
import { Icon } from '../ui/icon.tsx'
import { useUndoToast } from '../ui/use-undo-toast.ts'
import { openThread, type OpenThread, type ThreadPlace } from './open-thread.ts'
import { pagePointOf, placeNameOf } from './places.ts'
import { NewThread, ThreadView } from './thread-view.tsx'
import { useArrivals } from './use-arrivals.ts'
import { type Thread, threadWith, useCanComment, useComments, useThreads } from './use-threads.ts'
import './comments.css'

const WIDTH = 340
/** Screen pixels from a mark's point to the popover on its right and its left, and from the point up to its top. */
const GAP = { right: 40, left: 12, above: 32 }
const MARGIN = 8

/** Beside its mark, on the side that has room. With no mark it is at the right, where the panel's list is. */
function usePosition(
  place: ThreadPlace | undefined,
  near: OpenThread['near'],
): { left: number; top: number; isOverToasts: boolean } {
  const editor = useEditor()
  return useValue(
    'position',
    () => {
      const screen = editor.getViewportScreenBounds()
      const onPage = place && pagePointOf(editor, place)
      const { x, y } = (fullPageCard.get() ? near : onPage && editor.pageToViewport(onPage)) ?? {
        x: screen.w,
        y: 0,
      }
      const furthest = screen.w - WIDTH - MARGIN
      const hasRoom = x + GAP.right <= furthest
      const left = clamp(hasRoom ? x + GAP.right : x - GAP.left - WIDTH, MARGIN, furthest)
      // To the left of a line's mark is the line itself.
      const top = Math.max(0, place?.line && !hasRoom ? y + GAP.left : y - GAP.above)
      return { left, top, isOverToasts: left + 2 * WIDTH > screen.w }
    },
    [editor, place, near],
  )
}

function ResolveButton({
  thread: [{ id, resolved }],
  onResolved,
}: {
  thread: Thread
  onResolved(): void
}): ReactNode {
  const { board } = useBoard()
  const update = useBoardAction('updateComment', `The thread was not ${resolved ? 'reopened' : 'resolved'}`)
  const offerUndo = useUndoToast()

  async function toggle(): Promise<void> {
    await update.mutateAsync({ id, resolved: !resolved })
    if (resolved) return
    offerUndo('The thread is resolved', () => call('updateComment', { board: board.id, id, resolved: false }))
    onResolved()
  }

  return (
    <button
      className="button small outlined"
      onClick={() => void (update.isPending || toggle().catch(() => {}))}
    >
      <Icon name={resolved ? 'undo' : 'check'} />
      {resolved ? 'Reopen' : 'Resolve'}
    </button>
  )
}

/** It takes the focus, and gives it back to what had it, or else to the canvas. */
function useFocusWithin(popover: RefObject<HTMLElement | null>, subject: unknown): void {
  const editor = useEditor()
  const [opener] = useState(() => document.activeElement as HTMLElement | null)
  useEffect(() => {
    const focus = (): void => {
      const own = popover.current
      if (own && !own.contains(document.activeElement))
        (own.querySelector<HTMLElement>('[data-takes-focus]') ?? own).focus()
    }
    // A menu that is closing takes the focus for itself first.
    const timer = setTimeout(focus)
    return () => clearTimeout(timer)
  }, [popover, subject])
  useEffect(
    () => () => {
      if (document.activeElement !== document.body || editor.isDisposed) return
      const isUsable = opener?.isConnected && opener !== document.body
      ;(isUsable ? opener : editor.getContainer()).focus({ preventScroll: true })
    },
    [editor, opener],
  )
}

const close = (): void => void openThread.set(undefined)

function Popover({ open }: { open: OpenThread }): ReactNode {
  const editor = useEditor()
  const { isFetching } = useComments()
  const thread = threadWith(useThreads(), open.id)
  const place = thread?.[0] ?? open.place
  const name = useValue('place', () => (place ? placeNameOf(editor, place) : 'Comments'), [editor, place])
  const canComment = useCanComment()
  const popover = useRef<HTMLElement>(null)
  const { left, top, isOverToasts } = usePosition(place, open.near)
  useFocusWithin(popover, open.id ?? open.place)

  useEffect(() => {
    const onEvent = (event: TLEventInfo): void =>
      void (
        event.name === 'pointer_down' &&
        event.button === 0 &&
        !editor.isIn('hand') &&
        !editor.inputs.getIsPanning() &&
        close()
      )
    editor.on('event', onEvent)
    return () => void editor.off('event', onEvent)
  }, [editor])

  return (
    <div
      className="thread-holder"
      style={{ '--left': `${left}px`, '--top': `${top}px`, '--width': `${WIDTH}px` } as CSSProperties}
      data-over-toasts={isOverToasts || undefined}
    >
      <section
        ref={popover}
        className="thread"
        role="dialog"
        aria-label={`${open.id ? 'Thread' : 'New comment'}: ${name}`}
        {...useOwnKeys()}
        // Otherwise Delete or Enter on a button here would act on the selected shape.
        onKeyDownCapture={editor.markEventAsHandled}
        onKeyUpCapture={editor.markEventAsHandled}
        onKeyDown={(event) => {
          if (!event.ctrlKey && !event.metaKey) event.stopPropagation()
          if (event.key === 'Escape') close()
        }}
      >
        <div className="panel-line">
          <strong className="grow">
            <bdi>{name}</bdi>
          </strong>
          {thread && canComment && <ResolveButton thread={thread} onResolved={close} />}
          <button className="button small" aria-label="Close the thread" onClick={close}>
            <Icon name="cross-2" />
          </button>
        </div>
        {place?.code?.trim() && <code dir="ltr">{clip(place.code.trim(), 200)}</code>}
        {thread ? (
          <ThreadView key={thread[0].thread} thread={thread} onLeave={() => popover.current?.focus()} />
        ) : open.id ? (
          <p className="quiet">
            {isFetching ? 'Loading…' : 'This thread has been deleted, or your link does not show it.'}
          </p>
        ) : (
          <NewThread key={JSON.stringify(place)} place={open.place!} onClose={close} />
        )}
        {open.notes && (
          <p className="comment-notes" role="status">
            {open.notes.join(' ')}
          </p>
        )}
      </section>
    </div>
  )
}

/** The open thread, beside its mark. It is not in a tldraw slot, since a full-page card hides those. */
export function ThreadPopover(): ReactNode {
  const open = useValue(openThread)
  useArrivals()
  return open && <Popover open={open} />
}
