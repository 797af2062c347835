import type { ComponentProps, ReactNode } from 'react'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import type { Folder } from '../../protocol/operations/library.ts'
import { inTreeOrder } from './use-library.ts'

export const FolderOptions = ({ folders }: { folders: Folder[] }): ReactNode => (
  <SelectOptions
    of={inTreeOrder(folders).map(({ id, name, depth }) => [id, '\u2003'.repeat(depth) + name])}
  />
)

interface Props extends ComponentProps<'select'> {
  label: string
  /** Undefined while they load. */
  folders: Folder[] | undefined
}

export const FolderField = ({ label, folders, ...props }: Props): ReactNode => (
  <label>
    {label}
    {folders && (
      <select {...props}>
        <option value="">No folder</option>
        <FolderOptions folders={folders} />
      </select>
    )}
  </label>
)
