import type { ReactNode } from 'react'
import { agentColorOf } from '../../protocol/agent-look.ts'
import { clip } from '../../protocol/wording.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { STATUS_NAMES } from './tasks-tab.tsx'
import { useAgents } from './use-agents.ts'

export const FenceMarks = (): ReactNode =>
  useAgents().data?.agents.flatMap(({ name, color, fence = [] }) =>
    fence.map(({ record }, i) => (
      <OnShape key={`${name} ${record}`} record={record} className="fence-mark" color={color}>
        {i === 0 && <span>{name}'s fence</span>}
      </OnShape>
    )),
  )

/** Under each shape, the first of its tasks that is not done. */
export function TaskMarks(): ReactNode {
  const open = useBoardQuery('tasks', 'listTasks').data?.tasks.filter(({ status }) => status !== 'done') ?? []
  const links = open.flatMap((task) => task.shapes.map(({ record }) => ({ record, task })))
  return [...Map.groupBy(links, ({ record }) => record)].map(([record, all]) => {
    const { title, status, owner } = all[0]!.task
    return (
      <OnShape key={record} record={record} className="task-mark" color={owner && agentColorOf(owner)}>
        <span>
          {STATUS_NAMES[status]}: {clip(title, 28)}
          {all.length > 1 && ` +${all.length - 1}`}
        </span>
      </OnShape>
    )
  })
}
