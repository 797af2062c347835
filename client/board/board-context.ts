import { createContext, use } from 'react'
import type { Output } from '../../protocol/operations.ts'
import type { Connection } from '../sync/connection.ts'

interface OpenBoard extends Pick<Connection, 'saves' | 'outbox' | 'isSilent' | 'pause'> {
  board: Output<'getBoard'>

  /** The transport and its status, for the feedback report. */
  transport(): string
}

/** For the components in tldraw's slots, which take no props. */
export const BoardContext = createContext<OpenBoard | undefined>(undefined)

export const useBoard = (): OpenBoard => use(BoardContext)!
