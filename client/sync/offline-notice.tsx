import './sync.css'
import type { ReactNode } from 'react'
import { useEditor, useValue } from 'tldraw'
import { useCanEdit } from '../panel/use-board-query.ts'
import { Icon } from '../ui/icon.tsx'

export function OfflineNotice(): ReactNode {
  const { store } = useEditor()
  const isOffline = useValue('is offline', () => store.props.collaboration?.status?.get() === 'offline', [
    store,
  ])
  const canEdit = useCanEdit()
  if (!isOffline) return null
  return (
    <div className="offline-notice after-a-moment" role="status">
      <Icon name="status-offline" />
      Offline. {canEdit ? 'Keep this tab open to save your edits.' : 'The board may have changed.'}
    </div>
  )
}
