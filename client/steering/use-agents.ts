import type { UseQueryResult } from '@tanstack/react-query'
import type { Output } from '../../protocol/operations.ts'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'

/** Polls, since the board sends no notice when an agent goes idle or stops listening. */
function staleIn({ agents }: Output<'listAgents'>): number | false {
  if (agents.some(({ state }) => state === 'drawing' || state === 'thinking')) return 5000
  return agents.some(({ listening, webhook }) => listening && !webhook) && 30_000
}

export const useAgents = (): UseQueryResult<Output<'listAgents'>> =>
  useBoardQuery('agents', 'listAgents', undefined, staleIn)

/** The name of the member whose agent it is, if only they can direct it. */
export function useOnlyDirector(name: string): string | undefined {
  const agent = useAgents().data?.agents.find((each) => each.name === name)
  return useCanDirect() && agent && !agent.mayDirect ? (agent.member ?? 'another member') : undefined
}

/** Whether a message would reach it: `listening · 2 queued`. */
export const reachOf = ({ listening, queued }: Agent): string =>
  [listening ? 'listening' : 'not listening', queued > 0 && `${queued} queued`].filter(Boolean).join(' · ')

export const STATE_NAMES: Record<Agent['state'], string> = {
  drawing: 'Drawing',
  thinking: 'Thinking',
  waiting: 'Waiting on you',
  idle: 'Idle',
}
