import './context.css'
import { type CSSProperties, type ReactNode, useEffect, useState } from 'react'
import { type TLShapeId, useEditor, useValue } from 'tldraw'
import { agentColorOf } from '../../protocol/agent-look.ts'
import type { Pointer } from '../../protocol/operations/context.ts'
import { count } from '../../protocol/wording.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { showShapes } from '../panel/shape-chips.tsx'
import { useBoardQuery } from '../panel/use-board-query.ts'

/** A pointer expires by a local timer, so that it also disappears in an offline tab. */
function useIsLive({ seconds }: Pointer): boolean {
  const [isLive, setLive] = useState(true)
  useEffect(() => {
    const timer = setTimeout(() => setLive(false), seconds * 1000)
    return () => clearTimeout(timer)
  }, [seconds])
  return isLive
}

const Rings = ({ pointer }: { pointer: Pointer }): ReactNode =>
  useIsLive(pointer) &&
  pointer.shapes.map(({ record }) => (
    <OnShape key={record} record={record} className="pointer-mark" color={agentColorOf(pointer.by)} />
  ))

/** The camera moves only if the person asks. */
function Caption({ pointer }: { pointer: Pointer }): ReactNode {
  const { by, text, shapes } = pointer
  const editor = useEditor()
  const isLive = useIsLive(pointer)
  const isInView = useValue(
    'is in view',
    () =>
      shapes.every(({ record }) => {
        const id = record as TLShapeId
        const bounds = editor.getCurrentPageShapeIds().has(id) && editor.getShapePageBounds(id)
        return !editor.getShape(id) || (bounds && editor.getViewportPageBounds().collides(bounds))
      }),
    [editor, shapes],
  )
  const records = shapes.map(({ record }) => record)
  return (
    isLive && (
      <div className="pointer-caption" style={{ '--color': agentColorOf(by) } as CSSProperties}>
        <p>
          <strong>{by}</strong> points at {count(shapes.length, 'shape')}
          {text && `: ${text}`}
        </p>
        {!isInView && (
          <button className="button small outlined" onClick={() => showShapes(editor, records)}>
            Show
          </button>
        )}
      </div>
    )
  )
}

const MOST_CAPTIONS = 3

export function PointerMarks(): ReactNode {
  const pointers = useBoardQuery('pointers', 'listPointers').data?.pointers ?? []
  return (
    <>
      {pointers.map((pointer) => (
        <Rings key={`${pointer.by} ${pointer.at}`} pointer={pointer} />
      ))}
      <div className="pointer-captions" aria-live="polite">
        {pointers.slice(-MOST_CAPTIONS).map((pointer) => (
          <Caption key={`${pointer.by} ${pointer.at}`} pointer={pointer} />
        ))}
      </div>
    </>
  )
}
