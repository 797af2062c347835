import { useServer } from '../access/server-context.ts'
import { COMMENTS_BUTTON } from '../comments/comments-button.tsx'
import { showView } from '../steering/agents-view.ts'
import { useMessageToasts, useUnread } from '../steering/unread.ts'
import './panel.css'
import { type ReactNode, useEffect, useRef } from 'react'
import { useValue } from 'tldraw'
import { useAgents } from '../steering/use-agents.ts'
import { Choices } from '../ui/choices.tsx'
import { Icon } from '../ui/icon.tsx'
import { openTab } from './open-tab.ts'
import { TABS } from './tabs.tsx'
import { useOwnKeys } from './use-own-keys.ts'
import { useRoomForPanel } from './use-room-for-panel.ts'

const BUTTON = 'panel-button'
const MOST_DOTS = 3
const ABOUT_AGENTS: (keyof typeof TABS)[] = ['Agents', 'Tasks', 'History']

const buttonOf = (tab: keyof typeof TABS): string => (tab === 'Comments' ? COMMENTS_BUTTON : BUTTON)

/** Opens the panel, and shows at a glance which agents are here, and how many of their messages are unread. */
export function PanelButton(): ReactNode {
  const tab = useValue(openTab)
  const isOpen = tab !== undefined && ABOUT_AGENTS.includes(tab)
  const unread = useUnread().length
  const agents = (useAgents().data?.agents ?? [])
    .filter(({ under }) => !under)
    // Few dots fit, and what waits on a person must be among them.
    .toSorted((a, b) => Number(b.state === 'waiting') - Number(a.state === 'waiting'))
  return (
    <button
      id={BUTTON}
      className="button panel-button"
      aria-label={unread > 0 ? `Agents, ${unread} unread` : 'Agents'}
      aria-expanded={isOpen}
      onClick={() => openTab.set(isOpen ? undefined : 'Agents')}
    >
      <Icon name="agent" />
      {agents.slice(0, MOST_DOTS).map(({ name, color, state }) => (
        <span key={name} className="agent-dot" data-state={state} style={{ color }} />
      ))}
      <span className="board-share-label">Agents</span>
      {unread > 0 && <span className="unread">{unread}</span>}
    </button>
  )
}

export function SidePanel(): ReactNode {
  const name = useValue(openTab)
  const { isEditor } = useServer()
  useMessageToasts()
  const isOpen = name !== undefined
  useRoomForPanel(isOpen)
  const ownKeys = useOwnKeys()
  const panel = useRef<HTMLElement>(null)
  // The Tab key would otherwise go from the button through all of tldraw's controls first.
  useEffect(() => {
    if (name && document.activeElement?.id === buttonOf(name)) panel.current?.focus()
  }, [name])
  if (!name) return null
  function close(): void {
    openTab.set(undefined)
    document.getElementById(buttonOf(name!))?.focus()
  }
  const Tab = TABS[name]
  const isAlone = !ABOUT_AGENTS.includes(name)
  return (
    <aside ref={panel} className="panel" aria-label={isAlone ? name : 'Agents and their work'} {...ownKeys}>
      <header>
        {isAlone ? (
          <strong>{name}</strong>
        ) : (
          <Choices label="Show" choices={ABOUT_AGENTS} chosen={name} onChoose={(tab) => openTab.set(tab)} />
        )}
        <span className="grow" />
        {!isAlone && isEditor && (
          <button
            className="button small outlined"
            aria-label="Connect an agent"
            onClick={() => showView('connect')}
          >
            <Icon name="plus" />
            Connect
          </button>
        )}
        <button className="button small" aria-label="Close the panel" onClick={close}>
          <Icon name="cross-2" />
        </button>
      </header>
      <Tab />
    </aside>
  )
}
