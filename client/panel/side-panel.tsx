import './panel.css'
import { type ReactNode, useEffect, useRef } from 'react'
import { useValue } from 'tldraw'
import { hasViewLink } from '../../protocol/guests.ts'
import { useBoard } from '../board/board-context.ts'
import { useAgents } from '../steering/use-agents.ts'
import { Choices } from '../ui/choices.tsx'
import { Icon } from '../ui/icon.tsx'
import { openTab } from './open-tab.ts'
import { TABS } from './tabs.tsx'
import { useOwnKeys } from './use-own-keys.ts'
import { useRoomForPanel } from './use-room-for-panel.ts'

const BUTTON = 'panel-button'
const MOST_DOTS = 3

/** Opens the panel, and shows at a glance which agents are here. */
export function PanelButton(): ReactNode {
  const isOpen = useValue(openTab) !== undefined
  const agents = (useAgents().data?.agents ?? [])
    .filter(({ under }) => !under)
    // Few dots fit, and what waits on a person must be among them.
    .toSorted((a, b) => Number(b.state === 'waiting') - Number(a.state === 'waiting'))
  return (
    <button
      id={BUTTON}
      className="button panel-button"
      aria-label="Agents"
      aria-expanded={isOpen}
      onClick={() => openTab.set(isOpen ? undefined : 'Agents')}
    >
      <Icon name="comment" />
      {agents.slice(0, MOST_DOTS).map(({ name, color, state }) => (
        <span key={name} className="agent-dot" data-state={state} style={{ color }} />
      ))}
      <span className="board-share-label">Agents</span>
    </button>
  )
}

export function SidePanel(): ReactNode {
  // A guest with a view link gets only the Links tab. The others show history or agents' activity.
  const tabs = hasViewLink(useBoard().board) ? ['Links'] : Object.keys(TABS)
  const chosen = useValue(openTab)
  const name = tabs.find((tab) => tab === chosen)
  const isOpen = name !== undefined
  useRoomForPanel(isOpen)
  const ownKeys = useOwnKeys()
  const panel = useRef<HTMLElement>(null)
  // The Tab key would otherwise go from the button through all of tldraw's controls first.
  useEffect(() => {
    if (document.activeElement?.id === BUTTON) panel.current?.focus()
  }, [isOpen])
  if (!name) return null
  function close(): void {
    openTab.set(undefined)
    document.getElementById(BUTTON)?.focus()
  }
  return (
    <aside ref={panel} className="panel" aria-label="Agents and their work" {...ownKeys}>
      <header>
        <Choices label="Show" choices={tabs} chosen={name} onChoose={(tab) => openTab.set(tab)} />
        <button className="button small" aria-label="Close the panel" onClick={close}>
          <Icon name="cross-2" />
        </button>
      </header>
      {Object.entries(TABS).map(([each, Tab]) => each === name && <Tab key={each} />)}
    </aside>
  )
}
