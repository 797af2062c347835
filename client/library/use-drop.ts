import type { Input } from '../../protocol/operations.ts'
import { call, refetchLibrary } from '../api.ts'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { useUndoToast } from '../ui/use-undo-toast.ts'

interface Drop {
  board: string
  /** The name of the list that it was dropped on. */
  list: string
  change: Input<'fileBoard'>
}

/** Files a dropped board, and offers to put it back. */
export function useDrop(): (drop: Drop) => void {
  const offerUndo = useUndoToast()
  return useLibraryAction('The board was not changed', async ({ board, list, change }: Drop) => {
    const { title, folder, pinned, trashedAt, spot } = await call('describeBoard', { board })
    const changed = Object.entries({ folder, pinned, trashed: trashedAt !== undefined }).filter(
      ([field, value]) => field in change && change[field as keyof typeof change] !== value,
    )
    if (changed.length === 0) return
    await call('fileBoard', { board, ...change })
    const outcome = change.folder === '' && !trashedAt ? 'is in no folder' : `is in “${list}”`
    offerUndo(`“${title}” ${outcome}`, () =>
      call('fileBoard', { board, spot, ...Object.fromEntries(changed) }).then(refetchLibrary),
    )
  }).mutate
}
