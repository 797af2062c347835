import { agentColorOf } from '../../protocol/agent-look.ts'
import { clip } from '../../protocol/wording.ts'
import type { Tag } from '../panel/tag.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'

const SHOWN = 60

/** Tags each frame that is a zone or has a note, so that nobody triggers an agent by accident. */
export function useAreaTags(): Tag[] {
  const { areas = [], paused } = useBoardQuery('areas', 'listAreas').data ?? {}
  return areas.map(({ record, note = '', instruction, agent }) => ({
    record,
    kind: 'area',
    color: agent && agentColorOf(agent),
    text: instruction
      ? `Zone for ${agent}${paused ? ' (paused for agents)' : ''}: ${clip(instruction, SHOWN)}`
      : `Note for agents: ${clip(note, SHOWN)}`,
  }))
}
