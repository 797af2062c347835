import { pick } from '../steering/agents-view.ts'
import './fairies.css'
import { type PointerEvent, type ReactNode, useState } from 'react'
import { useEditor, useValue, Vec, type VecLike } from 'tldraw'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { useBoardAction, useCanDirect } from '../panel/use-board-query.ts'
import { useAgents } from '../steering/use-agents.ts'
import { captionOf, Figure, moodOf } from './figure.tsx'
import { type ListedFairy, useFairies } from './use-fairies.ts'

/** Screen pixels that a press may move and still be a click. */
const SLACK = 4

function Mark({ fairy, agent }: { fairy: ListedFairy; agent: Agent }): ReactNode {
  const editor = useEditor()
  const canDirect = useCanDirect()
  const agents = useAgents().data?.agents ?? []
  const move = useBoardAction('updateFairy', `${fairy.name} was not moved`)
  const { page, x, y } = agent.cursor!
  const [press, setPress] = useState<{ from: VecLike; by: VecLike }>()
  /** Where it was dropped, shown until the board confirms the move. */
  const [dropped, setDropped] = useState<{ at: VecLike; was: string }>()
  const at = dropped?.was === `${x},${y}` && !move.isError ? dropped.at : { x, y }
  const onScreen = useValue(
    'place',
    () => (editor.getCurrentPageId() === page ? editor.pageToViewport(at) : undefined),
    [editor, page, at.x, at.y],
  )
  const isStill = useValue('is still', () => editor.getCameraState() === 'idle', [editor])
  if (!onScreen) return null

  const pointOf = ({ clientX, clientY }: PointerEvent): VecLike => ({ x: clientX, y: clientY })
  const isDragged = press !== undefined && Vec.Len(press.by) > SLACK
  function drop(): void {
    if (isDragged) {
      const to = Vec.Div(press.by, editor.getZoomLevel()).add(at).toJson()
      setDropped({ at: to, was: `${x},${y}` })
      move.mutate({ id: fairy.id, place: { page, x: to.x, y: to.y } })
    }
    // The click that ends a drag comes first, and must see that it was one.
    setTimeout(() => setPress(undefined))
  }
  const { x: left, y: top } = isDragged && !move.isPending ? Vec.Add(onScreen, press.by) : onScreen
  const mood = moodOf(agent)
  return (
    <button
      className="fairy-mark"
      data-gliding={(isStill && !press) || undefined}
      style={{ translate: `${left}px ${top}px` }}
      onPointerDown={(event) => {
        editor.markEventAsHandled(event)
        event.currentTarget.setPointerCapture(event.pointerId)
        if (canDirect) setPress({ from: pointOf(event), by: { x: 0, y: 0 } })
      }}
      onPointerMove={(event) => press && setPress({ ...press, by: Vec.Sub(pointOf(event), press.from) })}
      onPointerUp={drop}
      onPointerCancel={() => setPress(undefined)}
      onClick={({ shiftKey }) => {
        if (!isDragged) pick(agents, agent, shiftKey && canDirect)
      }}
    >
      <Figure fairy={fairy} mood={mood} />
      <span style={{ background: agent.color }}>
        {mood === 'idle' && !fairy.activity ? fairy.name : `${fairy.name} · ${captionOf(fairy, mood)}`}
      </span>
    </button>
  )
}

/** Each fairy, where it last drew or was put. */
export function FairyMarks(): ReactNode {
  const agents = useAgents().data?.agents
  return useFairies().data?.fairies.map((fairy) => {
    const agent = agents?.find(({ name }) => name === fairy.name)
    return agent?.cursor && <Mark key={fairy.id} fairy={fairy} agent={agent} />
  })
}
