import { type ReactNode, useEffect, useRef, useState } from 'react'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import { callTool, host, Refusal, type HostState } from './host.ts'
import { contextOf } from './model-context.ts'
import { SelectionBar } from './selection-bar.tsx'
import { Stage } from './stage.tsx'
import { useIsOnScreen, useLiveView } from './use-live-view.ts'

/** A person's edits in the chat go over the agent's connection, so they are made as this worker of the agent. */
const WORKER = 'chat'

const prefersDark = matchMedia('(prefers-color-scheme: dark)').matches

export function Board({ opening = {}, context, isOver }: HostState): ReactNode {
  const { theme = prefersDark ? 'dark' : 'light', displayMode, availableDisplayModes } = context
  const [page, setPage] = useState(typeof opening.page === 'string' ? opening.page : undefined)
  const [ids, setIds] = useState<string[]>([])
  const [refusal, setRefusal] = useState<string>()
  const isActive = useIsOnScreen() && !isOver
  const { view, fault, retry } = useLiveView({ board: String(opening.board ?? ''), page, theme, isActive })
  const selected = view?.shapes.filter(({ id }) => ids.includes(id)) ?? []
  const isFull = displayMode === 'fullscreen'
  const can = host.getHostCapabilities() ?? {}

  const text = view && contextOf(view, selected)
  const isWorthTelling = selected.length > 0 || !!view?.pins.length
  const hasTold = useRef(false)
  useEffect(() => {
    hasTold.current ||= isWorthTelling
    if (text && hasTold.current && host.getHostCapabilities()?.updateModelContext)
      host.updateModelContext({ content: [{ type: 'text', text }] }).catch(() => {})
  }, [text, isWorthTelling])

  function act(operation: string, input: object): void {
    callTool('call', { operation, board: view!.id, as: WORKER, input }).then(
      () => setRefusal(undefined),
      (error: Error) => setRefusal(error.message),
    )
  }
  function move(dx: number, dy: number): void {
    const shapes = selected.flatMap(({ id, x, y, path }) =>
      path ? [] : { id, x: Math.round(x + dx), y: Math.round(y + dy) },
    )
    act('draw', { shapes })
  }

  if (!view || fault instanceof Refusal)
    return (
      <main data-theme={theme} className="message">
        <p role={fault ? 'alert' : 'status'}>
          {fault ? `The board cannot be shown. ${fault.message}` : 'Opening the board…'}
        </p>
        {fault instanceof Refusal && <button onClick={retry}>Try again</button>}
      </main>
    )
  return (
    <main
      data-theme={theme}
      data-full={isFull || undefined}
      style={isFull ? undefined : { height: heightIn(context) }}
    >
      <header>
        <h1 className="name">
          <bdi>{view.title}</bdi>
        </h1>
        <span className="quiet" role="status">
          {fault ? 'Reconnecting…' : view.canEdit ? 'Live' : 'View only'}
        </span>
        {view.pages.length > 1 && (
          <select aria-label="Page" value={view.page} onChange={({ target }) => setPage(target.value)}>
            <SelectOptions of={view.pages.map(({ id, name }) => [id, name])} />
          </select>
        )}
        {availableDisplayModes?.includes('fullscreen') && (
          <button onClick={() => void host.requestDisplayMode({ mode: isFull ? 'inline' : 'fullscreen' })}>
            {isFull ? 'Shrink' : 'Expand'}
          </button>
        )}
        {can.openLinks && <button onClick={() => void host.openLink({ url: view.url })}>Open</button>}
      </header>
      <Stage key={view.page} {...{ view, isFull }} selected={ids} onSelect={setIds} onMove={move} />
      {refusal && (
        <p className="refusal" role="alert">
          <span>{refusal}</span>
          <button onClick={() => setRefusal(undefined)}>Dismiss</button>
        </p>
      )}
      <SelectionBar key={ids.join()} {...{ view, selected, act }} />
    </main>
  )
}

const HEIGHT = 480

function heightIn({ containerDimensions: room = {} }: HostState['context']): number {
  return 'height' in room ? room.height : Math.min(HEIGHT, room.maxHeight ?? HEIGHT)
}
