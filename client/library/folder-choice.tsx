import type { ComponentProps, ReactNode } from 'react'
import type { Folder } from '../../protocol/operations/library.ts'
import { inTreeOrder } from './use-library.ts'

export const FolderOptions = ({ folders }: { folders: Folder[] }): ReactNode =>
  inTreeOrder(folders).map(({ id, name, depth }) => (
    <option key={id} value={id}>
      {'\u2003'.repeat(depth) + name}
    </option>
  ))

export const FolderChoice = ({
  folders,
  ...props
}: { folders: Folder[] } & ComponentProps<'select'>): ReactNode => (
  <select {...props}>
    <option value="">No folder</option>
    <FolderOptions folders={folders} />
  </select>
)
