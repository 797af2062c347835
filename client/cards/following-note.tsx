import type { ReactNode } from 'react'
import { useEditor } from 'tldraw'
import type { CardShape } from '../../cards/record.ts'
import { setProps } from './set-props.ts'

/** Explains why a card that follows a file is read-only, and offers to stop following. */
export function FollowingNote({ shape }: { shape: CardShape }): ReactNode {
  const editor = useEditor()
  const { follows, ...options } = shape.props.options
  function stop(): void {
    editor.markHistoryStoppingPoint('stop following')
    setProps(editor, shape.id, { options })
  }
  return (
    <div className="card-control card-following" role="status">
      <p>Read-only: it follows {follows}, whose next save would replace your edit.</p>
      <button type="button" className="button outlined" onClick={stop}>
        Stop following
      </button>
    </div>
  )
}
