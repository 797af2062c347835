import type { ReactNode } from 'react'
import { agentColorOf } from '../../protocol/agent-look.ts'
import { clip } from '../../protocol/wording.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { STATUS_NAMES } from './tasks-tab.tsx'
import { useAgents } from './use-agents.ts'
import { FAILED, type Tag } from '../panel/tag.ts'

export const FenceMarks = (): ReactNode =>
  useAgents().data?.agents.flatMap(({ name, color, fence = [] }) =>
    fence.map(({ record }) => (
      <OnShape key={`${name} ${record}`} record={record} className="fence-mark" color={color} />
    )),
  )

export const useFenceTags = (): Tag[] =>
  (useAgents().data?.agents ?? []).flatMap(({ name, color, fence: [first] = [] }) =>
    first ? { record: first.record, kind: 'fence', color, text: `${name}'s fence` } : [],
  )

/** On each shape, the first of its tasks that is not done. */
export function useTaskTags(): Tag[] {
  const open = useBoardQuery('tasks', 'listTasks').data?.tasks.filter(({ status }) => status !== 'done') ?? []
  const links = open.flatMap((task) => task.shapes.map(({ record }) => ({ record, task })))
  return [...Map.groupBy(links, ({ record }) => record)].map(([record, all]) => {
    const { title, status, owner, note } = all[0]!.task
    const more = all.length > 1 ? ` +${all.length - 1}` : ''
    return {
      record,
      kind: 'task',
      color: status === 'failed' ? FAILED : owner && agentColorOf(owner),
      text: `${STATUS_NAMES[status]}: ${clip(title, 28)}${more}`,
      detail: status === 'failed' ? note : undefined,
    }
  })
}
