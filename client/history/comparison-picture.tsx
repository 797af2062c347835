import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { FileHelpers, useDialogs, useValue } from 'tldraw'
import { call, reasonOf } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { Dialog } from '../ui/dialog.tsx'
import { theme as paneTheme } from '../ui/theme.ts'

const ALT = 'The board before and after, with what changed marked'

/** The page that changed most, as it was at a snapshot and as it is now. It is drawn again when `version` changes. */
export function ComparisonPicture({ snapshot, version }: { snapshot: string; version: string }): ReactNode {
  const { board } = useBoard()
  const { addDialog } = useDialogs()
  const theme = useValue(paneTheme)
  const { data: src, error } = useQuery({
    queryKey: ['comparison', snapshot, theme, version],
    queryFn: () =>
      call('export', { board: board.id, format: 'svg', compare: snapshot, theme }).then(
        FileHelpers.blobToDataUrl,
      ),
    placeholderData: (earlier) => earlier,
    staleTime: Infinity,
    gcTime: 0,
  })
  if (!src)
    return (
      <p className="quiet">
        {error ? `The change was not pictured. ${reasonOf(error)}` : 'Picturing the change…'}
      </p>
    )
  const Enlarged = (): ReactNode => (
    <Dialog title="Before and after" className="comparison-dialog">
      <img src={src} alt={ALT} />
    </Dialog>
  )
  return (
    <button className="comparison-picture" title="Enlarge" onClick={() => addDialog({ component: Enlarged })}>
      <img src={src} alt={ALT} />
    </button>
  )
}
