import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { type TLUiDialogProps, useEditor } from 'tldraw'
import { pathOf } from '../../protocol/client.ts'
import type { Omission } from '../../protocol/omissions.ts'
import { reasonOf } from '../api.ts'
import { Choices } from '../ui/choices.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Checkbox } from '../ui/form.tsx'
import { fetchAndSave } from '../ui/save-file.ts'
import { theme } from '../ui/theme.ts'
import { useBoard } from './board-context.ts'

const SCALES = ['0.5×', '1×', '2×', '4×']

export function PngDialog({ onClose }: TLUiDialogProps): ReactNode {
  const editor = useEditor()
  const { board, saves } = useBoard()
  const [scale, setScale] = useState('2×')
  const [isTransparent, setTransparent] = useState(false)
  const download = useMutation({
    async mutationFn(): Promise<Omission[]> {
      await saves.saved()
      const path = pathOf('export', {
        board: board.id,
        page: editor.getCurrentPageId(),
        theme: theme.get(),
        scale: parseFloat(scale),
        shrink: true,
        background: !isTransparent,
      })
      return fetchAndSave(path)
    },
    onSuccess: (omissions) => omissions.length === 0 && onClose(),
  })
  return (
    <Dialog title="Export this page as a PNG">
      <div className="form" aria-busy={download.isPending}>
        <Choices label="Scale" choices={SCALES} chosen={scale} onChoose={setScale} />
        <p className="quiet">A page that is too large for this scale gets the largest that fits.</p>
        <Checkbox
          label="Transparent background"
          checked={isTransparent}
          onChange={({ target }) => setTransparent(target.checked)}
        />
        <button className="button primary" onClick={() => download.isPending || download.mutate()}>
          {download.isPending ? 'Drawing…' : 'Download'}
        </button>
        {download.isError && <p role="alert">{reasonOf(download.error)}</p>}
        {download.data?.map(({ what }) => (
          <p key={what} role="status">
            The picture lacks {what}.
          </p>
        ))}
      </div>
    </Dialog>
  )
}
