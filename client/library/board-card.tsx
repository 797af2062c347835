import type { ReactNode, Ref } from 'react'
import { TldrawUiButton, type TLUiIconType, useDialogs, useToasts } from 'tldraw'
import type { LibraryEntry } from '../../protocol/operations/library.ts'
import { count } from '../../protocol/wording.ts'
import { useServer } from '../access/server-context.ts'
import { call, refetchLibrary } from '../api.ts'
import { Icon } from '../ui/icon.tsx'
import { Thumbnail } from '../ui/thumbnail.tsx'
import { undoToast } from '../ui/toasts.ts'
import { useConfirm } from '../ui/use-confirm.tsx'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { useRename } from '../ui/use-rename.tsx'
import { ago } from './ago.ts'
import { CopyDialog } from './copy-dialog.tsx'

import { DetailsDialog } from './details-dialog.tsx'
import { DRAGGED } from './folder-nav.tsx'
import { useFiling } from './use-filing.ts'

export function BoardCard({ board }: { board: LibraryEntry }): ReactNode {
  const { isEditor, role, member } = useServer()
  const { addDialog } = useDialogs()
  const { addToast, removeToast } = useToasts()
  const { title, start, input, opener } = useRename(board)
  const toast = `trashed ${board.id}`
  /** The card is about to go, with the focus in it. */
  function leave(): void {
    removeToast(toast)
    document.getElementById('boards')?.focus({ preventScroll: true })
  }
  const confirm = useConfirm()
  const file = useFiling()
  const trash = useLibraryAction('The board was not moved', async (trashed: boolean) => {
    await call('fileBoard', { board: board.id, trashed })
    leave()
    const undo = (): void => file.mutate({ board: board.id, trashed: false })
    if (trashed) addToast({ ...undoToast(`“${title}” is in the trash`, undo), id: toast })
  })
  const showDetails = (): void =>
    void addDialog({ component: (props) => <DetailsDialog {...props} board={board} /> })
  const askToCopy = (): void =>
    void addDialog({ component: (props) => <CopyDialog {...props} board={board} /> })
  const askToDelete = (): void =>
    confirm({
      title: 'Delete this board?',
      detail: (
        <>
          “<bdi>{title}</bdi>” and its images will be deleted for everyone. This cannot be undone.
        </>
      ),
      verb: 'Delete',
      job: 'delete',
      run: () =>
        call('deleteBoard', { board: board.id })
          .then(refetchLibrary)
          .then(() => setTimeout(leave)),
    })
  const action = (
    verb: string,
    icon: TLUiIconType,
    run: () => void,
    ref?: Ref<HTMLButtonElement>,
  ): ReactNode => (
    <TldrawUiButton
      ref={ref}
      type="icon"
      tooltip={verb.split(' ')[0]}
      aria-label={`${verb} ${title}`}
      onClick={run}
    >
      <Icon name={icon} />
    </TldrawUiButton>
  )
  const worded = (verb: string, run: () => void): ReactNode => (
    <button className="button small" aria-label={`${verb} ${title}`} onClick={run}>
      {verb}
    </button>
  )

  return (
    <li
      className="plate board-card"
      aria-busy={trash.isPending}
      onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED, board.id)}
    >
      <Thumbnail src={board.thumbnail} />
      {board.pinned && <span className="board-card-pinned">Pinned</span>}
      <div className="board-card-text">
        {input || (
          <a href={board.url} dir="auto">
            {title}
          </a>
        )}
        {board.readme && (
          <p className="quiet" dir="auto">
            {board.readme}
          </p>
        )}
        <span className="quiet">
          {board.private && <strong>Private · </strong>}
          {board.shapes === 0 ? 'Empty' : count(board.shapes, 'shape')} ·{' '}
          <time dateTime={board.updatedAt}>{ago(board.updatedAt)}</time>
        </span>
      </div>
      <div className="board-card-actions">
        {action('Details of', 'info-circle', showDetails)}
        {isEditor && !board.trashedAt && (
          <>
            {action('Rename', 'edit', start, opener)}
            {action('Copy', 'duplicate', askToCopy)}
            {action('Trash', 'trash', () => trash.mutate(true))}
          </>
        )}
        {isEditor && board.trashedAt && (
          <>
            {worded('Restore', () => trash.mutate(false))}
            {(role === 'owner' || board.maker === member) && worded('Delete', askToDelete)}
          </>
        )}
      </div>
    </li>
  )
}
