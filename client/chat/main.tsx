import './chat.css'
import type { ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { dropRepeatedPresses } from '../ui/repeated-presses.ts'
import { Board } from './board.tsx'
import { connect, useHostState } from './host.ts'

/**
 * The board in a chat, as an MCP App. It shows the server's pictures and runs no tldraw editor, which would need a
 * licence key for each host's own sandbox domain.
 */
function Chat(): ReactNode {
  const hostState = useHostState()
  return hostState.opening && <Board {...hostState} />
}

dropRepeatedPresses()
createRoot(document.getElementById('root')!).render(<Chat />)
await connect()
