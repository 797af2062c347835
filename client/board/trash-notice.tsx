import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useServer } from '../access/server-context.ts'
import { call } from '../api.ts'
import { Icon } from '../ui/icon.tsx'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { useBoard } from './board-context.ts'

export function TrashNotice(): ReactNode {
  const { id: board } = useBoard().board
  const { isEditor } = useServer()
  const { data } = useQuery({
    queryKey: ['boards', 'card', board],
    queryFn: () => call('describeBoard', { board }),
  })
  const restore = useLibraryAction('The board was not restored', () =>
    call('fileBoard', { board, trashed: false }),
  )
  return (
    data?.trashedAt && (
      <p className="board-state">
        <Icon name="trash" />
        This board is in the trash
        {isEditor && (
          <button className="button small primary" onClick={() => restore.mutate()}>
            Restore
          </button>
        )}
      </p>
    )
  )
}
