import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { type TLUiDialogProps, useValue } from 'tldraw'
import { pathOf } from '../../protocol/client.ts'
import { count, some } from '../../protocol/wording.ts'
import { reasonOf } from '../api.ts'
import { QueryState } from '../panel/query-state.tsx'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { Dialog } from '../ui/dialog.tsx'
import { Checkbox } from '../ui/form.tsx'
import { fetchAndSave } from '../ui/save-file.ts'
import { theme } from '../ui/theme.ts'
import { useBoard } from './board-context.ts'

export function ExportDialog({ onClose }: TLUiDialogProps): ReactNode {
  const { board, saves } = useBoard()
  const look = useValue(theme)
  const [followed, setFollowed] = useState(false)
  const download = useMutation({
    mutationFn: () =>
      saves
        .saved()
        .then(() =>
          fetchAndSave(pathOf('export', { board: board.id, format: 'html', theme: look, followed })),
        ),
    onSuccess: onClose,
  })
  const query = useBoardQuery('tours', 'previewExport', { followed })
  const {
    pages = [],
    tours = [],
    files = [],
    leftOut = [],
    cards = 0,
    images = 0,
    tasks = 0,
    comments = 0,
  } = query.data ?? {}
  const goesIn = [
    ...pages.map(({ name, shapes }) => `${name}: ${count(shapes, 'shape')}`),
    Object.entries({ card: cards, image: images, task: tasks, comment: comments })
      .flatMap(([noun, n]) => (n > 0 ? count(n, noun) : []))
      .join(', '),
    tours.length > 0 && `Tours: ${tours.join(', ')}`,
    files.length > 0 && `The contents of ${some(files, 8)}`,
  ].filter(Boolean)
  return (
    <Dialog title="Export as one HTML file">
      <p>It pans, zooms and presents with no server. These go in:</p>
      <QueryState query={query} empty={query.isSuccess && pages.length === 0 && 'The board is empty.'} />
      <ul aria-label="What goes in">
        {goesIn.map((line, i) => (
          <li key={i}>{line}</li>
        ))}
      </ul>
      <p className="quiet">
        Left out: {leftOut.length > 0 && `the contents of ${some(leftOut, 8)}; `}history, messages, and
        everything on other boards.
      </p>
      <div className="form">
        {files.length + leftOut.length > 0 && (
          <Checkbox
            label="Put in the contents of followed files"
            checked={followed}
            onChange={({ target }) => setFollowed(target.checked)}
          />
        )}
        <button className="button primary" onClick={() => download.isPending || download.mutate()}>
          {download.isPending ? 'Exporting…' : 'Download'}
        </button>
        {download.isError && <p role="alert">The export failed. {reasonOf(download.error)}</p>}
      </div>
    </Dialog>
  )
}
