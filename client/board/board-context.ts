import { createContext, use } from 'react'
import type { Output } from '../../protocol/operations.ts'
import type { Connection } from '../sync/connection.ts'

interface OpenBoard extends Pick<Connection, 'receipts' | 'outbox' | 'isSilent' | 'pause'> {
  board: Output<'getBoard'>

  /** How the tab syncs, in words. */
  transport(): string
}

/** For the components in tldraw's slots, which take no props. */
export const BoardContext = createContext<OpenBoard | undefined>(undefined)

export const useBoard = (): OpenBoard => use(BoardContext)!
