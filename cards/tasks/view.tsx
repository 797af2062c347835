import './tasks.css'
import type { ReactNode } from 'react'
import type { Task } from '../../protocol/operations/steering/tasks.ts'
import type { ViewProps } from '../view/host.ts'
import { KindBlocks } from '../view/kind-blocks.tsx'
import { SelectOptions } from '../view/select-options.tsx'
import { LANES } from './card.ts'

export function View(props: ViewProps): ReactNode {
  const { host, setting } = props
  const move = (id: string, status: Task['status']): Promise<boolean> =>
    host.attempt('The task was not moved', () => host.call('updateTask', { id, status }), [id, status])
  const inBox = (id: string): ReactNode => (
    <select
      className="card-control card-corner"
      aria-label={`Status of ${id}`}
      value={setting.tasks?.find((task) => task.id === id)?.status}
      onChange={({ target }) => move(id, target.value as Task['status'])}
    >
      <SelectOptions of={Object.entries(LANES).map(([status, { label }]) => [status, label])} />
    </select>
  )
  return <KindBlocks {...props} extensions={host.canDirect && host.isActive ? { inBox } : undefined} />
}
