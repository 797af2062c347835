import type { ReactNode, Ref } from 'react'
import { TldrawUiButton, type TLUiIconType, useDialogs } from 'tldraw'
import type { Board } from '../../protocol/operations/boards.ts'
import { count } from '../../protocol/wording.ts'
import { useServer } from '../access/server-context.ts'
import { call } from '../api.ts'
import { Icon } from '../ui/icon.tsx'
import { useBoardChange } from '../ui/use-board-change.ts'
import { useRename } from '../ui/use-rename.tsx'
import { ago } from './ago.ts'
import { DeleteDialog } from './delete-dialog.tsx'

export function BoardRow({ board }: { board: Board }): ReactNode {
  const { isOwner } = useServer()
  const { addDialog } = useDialogs()
  const { title, start, input, opener } = useRename(board)
  const duplicate = useBoardChange('The board was not duplicated', () =>
    call('duplicateBoard', { board: board.id }),
  )
  const remove = useBoardChange('The board was not deleted', async () => {
    await call('deleteBoard', { board: board.id })
    // The focus is in this row, which is about to go.
    document.getElementById('boards')?.focus({ preventScroll: true })
  })

  function confirmDelete(from: HTMLElement): void {
    addDialog({
      component: ({ onClose }) => <DeleteDialog title={title} onClose={onClose} onDelete={remove.mutate} />,
      // The dialog holds the focus until it has left the page.
      onClose: () => requestAnimationFrame(() => from.focus()),
    })
  }
  const action = (
    verb: string,
    icon: TLUiIconType,
    run: (from: HTMLElement) => void,
    ref?: Ref<HTMLButtonElement>,
  ): ReactNode => (
    <TldrawUiButton
      ref={ref}
      type="icon"
      tooltip={verb}
      aria-label={`${verb} ${title}`}
      onClick={({ currentTarget }) => run(currentTarget)}
    >
      <Icon name={icon} />
    </TldrawUiButton>
  )

  return (
    <li className="board-row" aria-busy={duplicate.isPending || remove.isPending}>
      <div className="board-row-text">
        {input || <a href={board.url}>{title}</a>}
        <span>
          {board.shapes === 0 ? 'Empty' : count(board.shapes, 'shape')} ·{' '}
          <time dateTime={board.updatedAt}>{ago(board.updatedAt)}</time>
        </span>
      </div>
      {isOwner && (
        <>
          {action('Rename', 'edit', start, opener)}
          {action('Duplicate', 'duplicate', () => duplicate.isPending || duplicate.mutate())}
          {action('Delete', 'trash', confirmDelete)}
        </>
      )}
    </li>
  )
}
