import type { CSSProperties, ReactNode } from 'react'
import { type TLShapeId, useEditor, useValue } from 'tldraw'

/** Below this zoom, words on a shape are too small to read, or else hide it. */
export const LEGIBLE_ZOOM = 0.35

interface Props {
  record: string
  className: string
  color?: string
  /** Exposes the mark to screen readers. Marks without controls are hidden, as the panel has the same information. */
  hasControls?: boolean
  children?: ReactNode
}

/** A box that lies over a shape on the screen, for an overlay's marks. `--color` is set on it. */
export function OnShape({ record, className, color, hasControls, children }: Props): ReactNode {
  const editor = useEditor()
  const place = useValue(
    'place',
    (): CSSProperties | undefined => {
      const id = record as TLShapeId
      const bounds = editor.getCurrentPageShapeIds().has(id) && editor.getShapePageBounds(id)
      if (!bounds || !editor.getViewportPageBounds().collides(bounds)) return undefined
      const { x: left, y: top } = editor.pageToViewport(bounds.point)
      return { left, top, width: bounds.w * editor.getZoomLevel(), height: bounds.h * editor.getZoomLevel() }
    },
    [editor, record],
  )
  return (
    place && (
      <div
        className={`on-shape ${className}`}
        style={{ ...place, '--color': color } as CSSProperties}
        aria-hidden={!hasControls}
      >
        {children}
      </div>
    )
  )
}
