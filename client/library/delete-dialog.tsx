import type { ReactNode } from 'react'
import { TldrawUiDialogFooter, TldrawUiDialogHeader, TldrawUiDialogTitle, type TLUiDialogProps } from 'tldraw'

interface Props extends TLUiDialogProps {
  title: string
  onDelete(): void
}

export function DeleteDialog({ title, onClose, onDelete }: Props): ReactNode {
  function confirm(): void {
    onDelete()
    onClose()
  }
  return (
    <div className="delete-dialog">
      <TldrawUiDialogHeader>
        <TldrawUiDialogTitle>Delete this board?</TldrawUiDialogTitle>
      </TldrawUiDialogHeader>
      <p>“{title}” and its images will be deleted for everyone. This cannot be undone.</p>
      <TldrawUiDialogFooter>
        <button className="button outlined" onClick={onClose}>
          Cancel
        </button>
        <button className="button danger" onClick={confirm}>
          Delete
        </button>
      </TldrawUiDialogFooter>
    </div>
  )
}
