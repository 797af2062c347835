import type { ReactNode } from 'react'
import { TldrawUiButton, TldrawUiButtonLabel } from 'tldraw'
import { hasRole } from '../../protocol/actor.ts'
import { useRename } from '../ui/use-rename.tsx'
import { useBoard } from './board-context.ts'

export function BoardTitle(): ReactNode {
  const { board } = useBoard()
  const { title, start, input, opener } = useRename(board)
  if (!hasRole(board, 'editor'))
    return (
      <div className="board-title">
        <span className="tlui-button__label board-title-text">{title}</span>
      </div>
    )
  return (
    <div className="board-title">
      {input || (
        <TldrawUiButton
          ref={opener}
          type="normal"
          tooltip="Rename"
          aria-label={`Rename ${title}`}
          onClick={start}
        >
          <TldrawUiButtonLabel>{title}</TldrawUiButtonLabel>
        </TldrawUiButton>
      )}
    </div>
  )
}
