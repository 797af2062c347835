import { pathOf } from '../../protocol/client.ts'
import { useBoard } from '../board/board-context.ts'
import './tours.css'
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { atom, Box, EASINGS, type Editor, type TLPageId, type TLShapeId, useEditor, useValue } from 'tldraw'
import type { Tour } from '../../protocol/operations/tours.ts'
import { openTab } from '../panel/open-tab.ts'
import { useBoardAction, useBoardQuery, useCanEdit } from '../panel/use-board-query.ts'

/** The tour and stop that this tab presents, or 'following' while it follows someone else's. */
export const showing = atom<{ tour: string; stop: number } | 'following' | undefined>('showing', undefined)

const GLIDE = 800
const KEYS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  Home: -Infinity,
  End: Infinity,
}

/** Moves the camera to a stop. A single shape's live bounds are used, as it may have moved since the tour was read. */
function glideTo(editor: Editor, { page, area, shapes }: Tour['stops'][number]): void {
  if (!editor.getPage(page as TLPageId)) return
  const isFar = editor.getCurrentPageId() !== page
  editor.run(() => editor.setCurrentPage(page as TLPageId), { history: 'ignore' })
  const own = shapes.length === 1 && editor.getShapePageBounds(shapes[0]!.record as TLShapeId)
  const { w, h, midX, midY } = own || Box.From(area)
  const screen = editor.getViewportScreenBounds()
  const z = Math.min(2, (screen.w - 48) / w, (screen.h - 180) / h)
  // A little high, which leaves room for the caption.
  const camera = { x: screen.w / 2 / z - midX, y: (screen.h / 2 - 30) / z - midY, z }
  editor.setCamera(camera, {
    force: true,
    animation: { duration: isFar ? 0 : GLIDE, easing: EASINGS.easeInOutSine },
  })
}

interface Props {
  tour: string
  stop: number
  /** Whom this tab follows, if it does not lead. */
  leader?: string
}

function Stage({ tour, stop: wanted, leader }: Props): ReactNode {
  const editor = useEditor()
  const board = useBoard().board.id
  const isShared = useCanEdit() && !leader
  const { data, refetch } = useBoardQuery('tours', 'listTours')
  const stops = data?.tours.find(({ name }) => name === tour)?.stops ?? []
  const stop = Math.max(0, Math.min(wanted, stops.length - 1))
  const here = stops[stop]
  const { mutate: share } = useBoardAction('present', 'Others cannot follow')
  const step = (by: number): unknown =>
    !leader && showing.set({ tour, stop: Math.max(0, Math.min(stops.length - 1, stop + by)) })

  useEffect(() => {
    openTab.set(undefined)
    editor.selectNone().setCurrentTool('hand').updateInstanceState({ isFocusMode: true })
    return () => void editor.setCurrentTool('select').updateInstanceState({ isFocusMode: false })
  }, [editor])
  useEffect(() => void refetch(), [refetch, stop])
  useEffect(() => {
    // Wait a frame, for the side panel to close.
    const frame = requestAnimationFrame(() => here && glideTo(editor, here))
    return () => cancelAnimationFrame(frame)
  }, [editor, here])
  useEffect(() => void (isShared && share({ tour, stop })), [isShared, share, tour, stop])
  // The board ends the presentation of a tab that has been offline.
  const isEnded = useBoardQuery('presenting', 'getPresentation').data?.presenting === undefined
  const resume = useEffectEvent(() => isShared && share({ tour, stop }))
  useEffect(() => void (isEnded && resume()), [isEnded])
  useEffect(() => {
    if (!isShared) return undefined
    // The board cannot tell this tab from the person's others, which may stay open.
    const init = {
      method: 'PUT',
      headers: { 'content-type': 'application/json' },
      body: '{}',
      keepalive: true,
    }
    const leave = (): void => void fetch(pathOf('present', { board }), init).catch(() => {})
    addEventListener('pagehide', leave)
    return () => {
      removeEventListener('pagehide', leave)
      share({})
    }
  }, [isShared, share, board])
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const by = event.key === ' ' && !(event.target instanceof HTMLButtonElement) ? 1 : KEYS[event.key]
      // No key may reach tldraw's shortcuts, or a slip would edit the board.
      event.stopPropagation()
      if (event.key === 'Escape') showing.set(undefined)
      if (!by) return
      event.preventDefault()
      step(by)
    }
    addEventListener('keydown', onKey, true)
    return () => removeEventListener('keydown', onKey, true)
  })

  const action = (label: string, onClick: () => void, isAtEnd?: boolean): ReactNode => (
    // `aria-disabled`, since a disabled button would lose the focus.
    <button
      className="button small"
      aria-disabled={isAtEnd}
      data-repeatable={isAtEnd === undefined ? undefined : true}
      onClick={onClick}
    >
      {label}
    </button>
  )
  return (
    <section className="notice present-bar presenting" aria-label="Presentation">
      <p aria-live="polite">{data && !here ? 'This tour has nothing to show.' : here?.text}</p>
      {leader ? (
        <span className="quiet">Following {leader} ·</span>
      ) : (
        action('Back', () => step(-1), stop === 0)
      )}
      <span className="quiet">{here && `${stop + 1} of ${stops.length}`}</span>
      {!leader && action('Next', () => step(1), stop >= stops.length - 1)}
      {action(leader ? 'Leave' : 'End', () => showing.set(undefined))}
    </section>
  )
}

/** The presentation that this tab gives or follows, or else the offer to follow one. */
export function Presentation(): ReactNode {
  const own = useValue(showing)
  const { data, dataUpdatedAt } = useBoardQuery('presenting', 'getPresentation')
  const theirs = data?.presenting
  const [declined, setDeclined] = useState<string>()
  // Ignore data from before this tab's own presentation ended, or it would offer to follow itself.
  const [ledUntil, setLedUntil] = useState(0)
  const isLeading = typeof own === 'object'
  useEffect(() => (isLeading ? () => setLedUntil(Date.now()) : undefined), [isLeading])
  useEffect(() => void (!theirs && showing.get() === 'following' && showing.set(undefined)), [theirs])
  if (declined && !theirs) setDeclined(undefined)
  if (isLeading) return <Stage {...own} />
  if (!theirs || dataUpdatedAt < ledUntil) return null
  if (own) return <Stage {...theirs} leader={theirs.by} />
  return (
    declined !== theirs.by && (
      <section className="notice present-bar present-offer" aria-label="Presentation">
        <span role="status">{theirs.by} is presenting</span>
        <button className="button small primary" onClick={() => showing.set('following')}>
          Follow
        </button>
        <button className="button small" onClick={() => setDeclined(theirs.by)}>
          Not now
        </button>
      </section>
    )
  )
}
