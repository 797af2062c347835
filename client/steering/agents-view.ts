import { atom } from 'tldraw'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { openTab } from '../panel/open-tab.ts'

type View = 'conversation' | 'settings' | 'connect' | 'new fairy' | 'team' | 'pins' | 'policy'

/** What the Agents tab shows under its list. */
export const agentsView = atom<View>('agents view', 'conversation')

/** Whose conversation it is. An empty name is that with all agents. */
export const chosenAgent = atom<string | undefined>('chosen agent', undefined)

/** The names chosen for a request to a team. */
export const team = atom<string[]>('team', [])

export function showView(view: View): void {
  agentsView.set(view)
  openTab.set('Agents')
}

/** Whether the open conversation has been scrolled up from its latest message. */
export const isScrolledBack = atom('is scrolled back', false)

export function showConversation(name: string): void {
  isScrolledBack.set(false)
  chosenAgent.set(name)
  showView('conversation')
}

/** Until a person chooses or starts to type, a lone agent's conversation is shown, or else that with all. */
export function currentOf(agents: Agent[], chosen: string | undefined): string {
  const leads = agents.filter(({ under }) => !under)
  return chosen ?? (leads.length === 1 ? leads[0]!.name : '')
}

/** A click opens an agent's conversation. With Shift, or while a team is being chosen, it adds the agent to the team or takes it out. */
export function pick(agents: Agent[], { name, under }: Agent, isAdding: boolean): void {
  const isChoosing = agentsView.get() === 'team'
  if (under || !(isChoosing || isAdding)) return showConversation(name)
  const current = currentOf(agents, chosenAgent.get())
  const names = isChoosing
    ? team.get()
    : [current].filter((each) => each && each !== name && !each.includes('/'))
  team.set(names.includes(name) ? names.filter((each) => each !== name) : [...names, name])
  showView('team')
}
