import type { ReactNode } from 'react'
import type { TLUiDialogProps } from 'tldraw'
import { Dialog } from '../ui/dialog.tsx'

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
    <Dialog title="Delete this board?">
      <p>
        “<bdi>{title}</bdi>” and its images will be deleted for everyone. This cannot be undone.
      </p>
      <div className="form-row">
        <button className="button outlined" autoFocus onClick={onClose}>
          Cancel
        </button>
        <button className="button danger" onClick={confirm}>
          Delete
        </button>
      </div>
    </Dialog>
  )
}
