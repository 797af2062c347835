import type { ReactNode } from 'react'
import { call } from '../api.ts'
import { Icon } from '../ui/icon.tsx'
import { useBoardChange } from '../ui/use-board-change.ts'

export function NewBoardButton({ label }: { label: string }): ReactNode {
  const { mutate, isPending } = useBoardChange('No board was made', async () =>
    location.assign((await call('createBoard', {})).url),
  )
  return (
    <button className="button primary" disabled={isPending} onClick={() => mutate()}>
      <Icon name="plus" />
      {label}
    </button>
  )
}
