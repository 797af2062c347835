import './folder-nav.css'
import { type DragEvent, type ReactNode, useState } from 'react'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import type { Input } from '../../protocol/operations.ts'
import type { Folder } from '../../protocol/operations/library.ts'
import { FolderOptions } from './folder-choice.tsx'
import { useDrop } from './use-drop.ts'
import { inTreeOrder } from './use-library.ts'

/** The drag data type for a board's id. */
export const DRAGGED = 'application/x-drawroom-board'

/** The built-in lists beside the folders, and the change that dropping a board on each makes. */
export const BUILT_IN_LISTS = new Map<string, { name: string; drop: Input<'fileBoard'> }>([
  ['', { name: 'All boards', drop: { folder: '', trashed: false } }],
  ['pinned', { name: 'Pinned for agents', drop: { pinned: true, trashed: false } }],
  ['trashed', { name: 'Trash', drop: { trashed: true } }],
])

interface Props {
  folders: Folder[]
  /** A folder's id, or a key of `BUILT_IN_LISTS`. */
  chosen: string
  onChoose(listId: string): void
  /** Missing for one who may not make folders. */
  onNew?(): void
}

/** The folders: a column on which a board can be dropped, or a menu where the page is narrow. */
export function FolderNav({ folders, chosen, onChoose, onNew }: Props): ReactNode {
  const file = useDrop()
  const [target, setTarget] = useState<string>()
  function aim(event: DragEvent, id: string | undefined): void {
    if (!event.dataTransfer.types.includes(DRAGGED)) return
    event.preventDefault()
    setTarget(id)
  }
  const listButton = (id: string, name: string, drop: Input<'fileBoard'>, depth = 0): ReactNode => (
    <button
      key={id}
      className="button folder-nav-item"
      style={{ paddingLeft: 10 + 12 * depth }}
      aria-pressed={id === chosen}
      data-target={id === target || undefined}
      onClick={() => onChoose(id)}
      onDragOver={(event) => aim(event, id)}
      onDragLeave={() => setTarget(undefined)}
      onDrop={(event) => {
        aim(event, undefined)
        file({ board: event.dataTransfer.getData(DRAGGED), list: name, change: drop })
      }}
    >
      <span dir="auto">{name}</span>
    </button>
  )
  return (
    <nav className="folder-nav" aria-label="Folders">
      {[...BUILT_IN_LISTS].map(([id, { name, drop }]) => listButton(id, name, drop))}
      <hr />
      {inTreeOrder(folders).map(({ id, name, depth }) =>
        listButton(id, name, { folder: id, trashed: false }, depth),
      )}
      <div className="form">
        <select aria-label="Show" value={chosen} onChange={({ target: { value } }) => onChoose(value)}>
          <SelectOptions of={[...BUILT_IN_LISTS].map(([id, { name }]) => [id, name])} />
          {folders.length > 0 && (
            <optgroup label="Folders">
              <FolderOptions folders={folders} />
            </optgroup>
          )}
        </select>
      </div>
      {onNew && (
        <button className="button outlined" onClick={onNew}>
          New folder
        </button>
      )}
    </nav>
  )
}
