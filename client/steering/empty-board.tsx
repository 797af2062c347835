import type { ReactNode } from 'react'
import { useEditor, useValue } from 'tldraw'
import { hasRole } from '../../protocol/actor.ts'
import { useServer } from '../access/server-context.ts'
import { useBoard } from '../board/board-context.ts'
import { ConnectAgent } from './connect-agent.tsx'

/** The empty board's hint. Pointer events pass through it, and with a drawing tool through its buttons too. */
export function EmptyBoard(): ReactNode {
  const editor = useEditor()
  const { board } = useBoard()
  const { isEditor } = useServer()
  const isEmpty = useValue('is empty', () => editor.store.query.ids('shape').get().size === 0, [editor])
  const isDrawing = useValue('is drawing', () => !editor.isInAny('select', 'hand'), [editor])
  if (!isEmpty) return null
  // Only the owner can let an agent in.
  if (!isEditor)
    return (
      <section className="empty-board" aria-labelledby="empty-board" inert={isDrawing}>
        <h2 id="empty-board">Nothing here yet</h2>
        <p>
          {!hasRole(board, 'editor')
            ? 'What others draw shows up as they draw it.'
            : 'Draw, paste a diagram or drop a file.'}
        </p>
      </section>
    )
  return (
    <section className="empty-board" aria-labelledby="empty-board" inert={isDrawing}>
      <h2 id="empty-board">Draw, or bring an agent</h2>
      <p>It works on this board beside you, and you see each edit live.</p>
      <ConnectAgent request={`Draw this project's architecture on Drawroom board ${board.id}.`} />
    </section>
  )
}
