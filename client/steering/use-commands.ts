import { useQuery } from '@tanstack/react-query'
import type { Command } from '../../protocol/operations/commands.ts'
import { call } from '../api.ts'
import { useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction, useCanDirect } from '../panel/use-board-query.ts'
import { chosenAgent, currentOf, showConversation } from './agents-view.ts'
import { useAgents } from './use-agents.ts'

export const COMMANDS = ['commands']

/** Empty for a person who may not direct agents. */
export const useCommands = (): Command[] =>
  useQuery({ queryKey: COMMANDS, queryFn: () => call('listCommands', {}), enabled: useCanDirect() }).data
    ?.commands ?? []

/** Sends a command with the selection, to the agent whose conversation the panel has, and shows that. */
export function useRunCommand(): (name: string) => void {
  const shapes = useSelection()
  const { agents = [] } = useAgents().data ?? {}
  const send = useBoardAction('sendMessage', 'The command was not sent')
  return (name) => {
    const current = currentOf(agents, chosenAgent.get())
    const to = agents.find((agent) => agent.name === current)?.mayDirect ? current : ''
    send.mutate({ text: `/${name}`, to: to || undefined, shapes })
    showConversation(to)
  }
}
