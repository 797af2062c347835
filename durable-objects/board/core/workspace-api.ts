import type { Guest, Role } from '../../../protocol/actor.ts'
import type { BoardSummary } from '../../../protocol/operations/boards.ts'
import type { IndexReport } from '../../workspace/catalog/intake.ts'

/** Whether a grant's fairies, flows and webhooks may work. It is paused while its board is in the trash, or its link lacks `agents`. */
export type GrantState = 'active' | 'paused' | 'ended'

export interface Confirmation {
  /** Until when a board may rely on it. A socket relies on it for as long as it is open. */
  until: number
  role: Role
  guest?: Guest
}

/** What a board calls on the workspace. */
export interface WorkspaceForBoards {
  access: {
    confirm(grant: string, object: string, isSocket: boolean): Promise<Confirmation | undefined>
    stateOf(grant: string): Promise<GrantState>
    /** The members who may open a board, by their ids as actors. */
    peopleOn(board: string): Promise<{ id: string; name: string }[]>
  }
  report(board: BoardSummary, news?: IndexReport): Promise<void>
}
