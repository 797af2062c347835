import type { ReactNode } from 'react'
import { call } from '../api.ts'
import { Icon } from '../ui/icon.tsx'
import { useLibraryAction } from '../ui/use-library-action.ts'

export function NewBoardButton({ label, folder }: { label: string; folder?: string }): ReactNode {
  const { mutate, isPending } = useLibraryAction('No board was made', async () => {
    const { id, url } = await call('createBoard', {})
    if (folder) await call('fileBoard', { board: id, folder })
    location.assign(url)
  })
  return (
    <button className="button primary" disabled={isPending} onClick={() => mutate()}>
      <Icon name="plus" />
      {label}
    </button>
  )
}
