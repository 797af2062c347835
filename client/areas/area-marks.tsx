import type { ReactNode } from 'react'
import { agentColorOf } from '../../protocol/agent-look.ts'
import { clip } from '../../protocol/wording.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { useBoardQuery } from '../panel/use-board-query.ts'

const SHOWN = 60

/** Says under a frame that it is a zone or has a note, so that nobody sets an agent to work unawares. */
export function AreaMarks(): ReactNode {
  const { areas = [], paused } = useBoardQuery('areas', 'listAreas').data ?? {}
  return areas.map(({ record, note = '', instruction, agent }) => (
    <OnShape
      key={record}
      record={record}
      className="task-mark area-mark"
      color={agent && agentColorOf(agent)}
    >
      <span>
        {instruction
          ? `Zone for ${agent}${paused ? ' (paused for agents)' : ''}: ${clip(instruction, SHOWN)}`
          : `Note for agents: ${clip(note, SHOWN)}`}
      </span>
    </OnShape>
  ))
}
