import type { ReactNode } from 'react'
import type { ViewProps } from '../view/host.ts'
import { SelectOptions } from '../view/select-options.tsx'
import { STATES, statusOf } from './states.ts'

export { View } from '../markdown/view.tsx'

export const Actions = ({ content: { options }, host }: ViewProps): ReactNode =>
  host.canEdit && (
    <select
      className="card-choice"
      aria-label="Status"
      value={statusOf(options)}
      onChange={({ target }) => host.change({ options: { ...options, status: target.value } })}
    >
      <SelectOptions of={Object.entries(STATES).map(([status, { label }]) => [status, label])} />
    </select>
  )
