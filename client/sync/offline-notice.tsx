import type { ReactNode } from 'react'
import { useEditor, useValue } from 'tldraw'
import { useBoard } from '../board/board-context.ts'
import { useCanEdit } from '../panel/use-board-query.ts'
import { Icon } from '../ui/icon.tsx'
import './sync.css'

export function OfflineNotice(): ReactNode {
  const { store } = useEditor()
  const { isSilent, pause } = useBoard()
  const isClosed = useValue('is closed', () => store.props.collaboration?.status?.get() === 'offline', [
    store,
  ])
  const [silent, reason, canEdit] = [useValue(isSilent), useValue(pause), useCanEdit()]
  if (!isClosed && !silent && !reason) return null
  return (
    <div className={`offline-notice ${silent || reason ? '' : 'after-a-moment'}`} role="status">
      <Icon name="status-offline" />
      {reason ?? 'Offline.'}{' '}
      {canEdit ? 'This browser keeps your edits, and sends them later.' : 'The board may have changed.'}
    </div>
  )
}
