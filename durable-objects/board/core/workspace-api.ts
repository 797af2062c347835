import type { Actor, Guest, Role } from '../../../protocol/actor.ts'
import type { BoardSummary } from '../../../protocol/operations/boards.ts'
import type { IndexReport } from '../../workspace/catalog/intake.ts'

/** Whether a grant's fairies, flows and webhooks may work. It is paused while its board is in the trash, its link lacks `agents`, or it may no longer edit. */
export type GrantState = 'active' | 'paused' | 'ended'

/** A board that asks about a grant. */
export interface Visit {
  board: string
  /** Its Durable Object id. */
  object: string
  /** It relies on the grant until it is told otherwise, as a socket or a fairy does. */
  isLasting: boolean
}

export interface Confirmation extends Pick<Actor, 'member' | 'memberName' | 'isShared'> {
  /** Until when a board may rely on it, unless its visit is lasting. */
  until: number
  role: Role
  guest?: Guest
}

/** What a board calls on the workspace. */
export interface WorkspaceForBoards {
  access: {
    confirm(grant: string, visit: Visit): Promise<Confirmation | 'hidden' | undefined>
    stateOf(grant: string, visit: Visit): Promise<GrantState>
    /** The members who may open a board, by their ids as actors. */
    peopleOn(board: string): Promise<{ id: string; name: string }[]>
  }
  textOfCommand(name: string): Promise<string | undefined>
  report(board: BoardSummary, news?: IndexReport): Promise<void>
}
