import { type PointerEvent, type ReactNode, useRef, useState } from 'react'
import type { ViewedShape } from '../../protocol/apps.ts'
import { useCamera } from './use-camera.ts'
import type { LiveView } from './use-live-view.ts'

interface Props {
  view: LiveView
  selected: string[]
  isFull: boolean
  onSelect(ids: string[]): void
  onMove(dx: number, dy: number): void
}

/** Screen pixels that a press may wander and still be a click. */
const SLACK = 4

const Outline = ({ shape: { x, y, w, h, path } }: { shape: ViewedShape }): ReactNode =>
  path ? (
    <polyline points={path.map((point) => `${point.x},${point.y}`).join(' ')} />
  ) : (
    <rect x={x} y={y} width={w} height={h} rx={6} />
  )

/** The server's picture of the page, with a control over each shape. */
export function Stage({ view, selected, isFull, onSelect, onMove }: Props): ReactNode {
  const stage = useRef<SVGSVGElement>(null)
  const { bounds, shapes, pins, picture, canEdit } = view
  const { transform, zoomBy, fit } = useCamera(stage, bounds, isFull)
  const [drag, setDrag] = useState<{ x: number; y: number; dx: number; dy: number }>()
  const hasDragged = useRef(false)

  function choose(id: string, isAdding: boolean): void {
    if (!isAdding) return onSelect([id])
    onSelect(selected.includes(id) ? selected.filter((each) => each !== id) : [...selected, id])
  }
  const dragging = {
    'data-movable': true,
    onPointerDown({ currentTarget, pointerId, clientX: x, clientY: y }: PointerEvent): void {
      currentTarget.setPointerCapture(pointerId)
      setDrag({ x, y, dx: 0, dy: 0 })
    },
    onPointerMove({ clientX, clientY }: PointerEvent): void {
      if (!drag) return
      const [dx, dy] = [clientX - drag.x, clientY - drag.y]
      hasDragged.current ||= Math.hypot(dx, dy) > SLACK
      if (hasDragged.current) setDrag({ ...drag, dx: dx / transform.k, dy: dy / transform.k })
    },
    onPointerUp(): void {
      if (drag && hasDragged.current) onMove(drag.dx, drag.dy)
      setDrag(undefined)
    },
    onPointerCancel: (): void => setDrag(undefined),
  }

  return (
    <div className="stage">
      <svg
        ref={stage}
        role="group"
        aria-label="Shapes"
        onPointerDownCapture={() => (hasDragged.current = false)}
        onClick={({ target }) => !(target as Element).closest('.shape') && onSelect([])}
        onKeyDown={({ key }) => key === 'Escape' && onSelect([])}
      >
        <g transform={transform.toString()}>
          <image href={picture} x={bounds.x} y={bounds.y} width={bounds.w} height={bounds.h} />
          {shapes.map((shape) => {
            const { id, type, label, path } = shape
            const isSelected = selected.includes(id)
            const isMovable = isSelected && canEdit && !path
            return (
              <g
                key={id}
                className="shape"
                role="button"
                tabIndex={0}
                aria-label={label || `${type} ${id}`}
                aria-pressed={isSelected}
                transform={isMovable && drag ? `translate(${drag.dx} ${drag.dy})` : undefined}
                onClick={({ shiftKey }) => !hasDragged.current && choose(id, shiftKey)}
                onKeyDown={(event) => {
                  if (event.key !== 'Enter' && event.key !== ' ') return
                  // Space would also scroll the chat.
                  event.preventDefault()
                  choose(id, event.shiftKey)
                }}
                {...(isMovable && dragging)}
              >
                <Outline shape={shape} />
                {pins.some((pin) => pin.id === id) && (
                  <circle className="pin" cx={shape.x + shape.w} cy={shape.y} r={6 / transform.k}>
                    <title>Pinned</title>
                  </circle>
                )}
              </g>
            )
          })}
        </g>
      </svg>
      {shapes.length === 0 && (
        <p className="empty">Nothing here yet. What is drawn shows up as it is drawn.</p>
      )}
      <div className="zoom">
        <button data-repeatable aria-label="Zoom out" onClick={() => zoomBy(1 / 1.5)}>
          −
        </button>
        <button onClick={fit}>Fit</button>
        <button data-repeatable aria-label="Zoom in" onClick={() => zoomBy(1.5)}>
          +
        </button>
      </div>
    </div>
  )
}
