import './shelves.css'
import { type DragEvent, type ReactNode, useState } from 'react'
import type { Input } from '../../protocol/operations.ts'
import type { Folder } from '../../protocol/operations/library.ts'
import { FolderOptions } from './folder-choice.tsx'
import { useFiling } from './use-filing.ts'
import { inTreeOrder } from './use-library.ts'

/** The type under which a dragged board carries its id. */
export const DRAGGED = 'application/x-drawroom-board'

/** The lists that are not folders, and what a drop on each does to a board. */
export const SHELVES = new Map<string, { name: string; drop: Input<'fileBoard'> }>([
  ['', { name: 'All boards', drop: { folder: '', trashed: false } }],
  ['pinned', { name: 'Pinned for agents', drop: { pinned: true } }],
  ['trashed', { name: 'Trash', drop: { trashed: true } }],
])

interface Props {
  folders: Folder[]
  /** A folder's id, or one of the shelves. */
  chosen: string
  onChoose(shelf: string): void
  onNew(): void
}

/** The folders: a column on which a board can be dropped, or a menu where the page is narrow. */
export function Shelves({ folders, chosen, onChoose, onNew }: Props): ReactNode {
  const file = useFiling()
  const [target, setTarget] = useState<string>()
  function aim(event: DragEvent, id: string | undefined): void {
    if (!event.dataTransfer.types.includes(DRAGGED)) return
    event.preventDefault()
    setTarget(id)
  }
  const shelf = (id: string, name: string, drop: Input<'fileBoard'>, depth = 0): ReactNode => (
    <button
      key={id}
      className="button shelf"
      style={{ paddingLeft: 10 + 12 * depth }}
      aria-pressed={id === chosen}
      data-target={id === target || undefined}
      onClick={() => onChoose(id)}
      onDragOver={(event) => aim(event, id)}
      onDragLeave={() => setTarget(undefined)}
      onDrop={(event) => {
        aim(event, undefined)
        file.mutate({ board: event.dataTransfer.getData(DRAGGED), ...drop })
      }}
    >
      <span dir="auto">{name}</span>
    </button>
  )
  return (
    <nav className="shelves" aria-label="Folders">
      {[...SHELVES].map(([id, { name, drop }]) => shelf(id, name, drop))}
      <hr />
      {inTreeOrder(folders).map(({ id, name, depth }) =>
        shelf(id, name, { folder: id, trashed: false }, depth),
      )}
      <div className="form">
        <select aria-label="Show" value={chosen} onChange={({ target: { value } }) => onChoose(value)}>
          {[...SHELVES].map(([id, { name }]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
          {folders.length > 0 && (
            <optgroup label="Folders">
              <FolderOptions folders={folders} />
            </optgroup>
          )}
        </select>
      </div>
      <button className="button outlined" onClick={onNew}>
        New folder
      </button>
    </nav>
  )
}
