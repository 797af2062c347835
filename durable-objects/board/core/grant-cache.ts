import { type Actor, lesserRole } from '../../../protocol/actor.ts'
import { noSuchBoard } from '../../../protocol/board-id.ts'
import { accessEnded } from '../../../protocol/identity.ts'
import type { Confirmation, GrantState, Visit, WorkspaceForBoards } from './workspace-api.ts'

/**
 * The grants that the workspace has lately confirmed to this board, so that most calls need not ask it.
 * They are only in memory: a board that has been evicted asks again.
 */
export class GrantCache {
  private readonly confirmed = new Map<string, Confirmation>()
  private dismissals = 0

  constructor(
    private readonly workspace: WorkspaceForBoards,
    private readonly object: string,
    private readonly boardId: () => string,
  ) {}

  /** Returns the actor, with the present terms of its grant. Throws if that has ended, or the board is hidden from it. */
  async check(actor: Actor, isSocket = false): Promise<Actor> {
    const { grant, kind } = actor
    if (!grant) return actor
    let known = this.confirmed.get(grant)
    if (isSocket || !known || Date.now() >= known.until) {
      const { dismissals } = this
      const answer = await this.workspace.access.confirm(grant, this.visit(isSocket))
      if (!answer) throw accessEnded(kind)
      if (answer === 'hidden') throw noSuchBoard(this.boardId())
      known = answer
      // The grant may have been revoked while the workspace was answering.
      if (dismissals !== this.dismissals) return this.check(actor, isSocket)
      this.confirmed.set(grant, known)
    }
    const { until: _until, role, ...terms } = known
    // A fairy or a flow is an editor, whoever's grant it works on.
    return { ...actor, ...terms, role: terms.guest ? role : lesserRole(role, actor.role) }
  }

  /** For work that goes on by itself. The board is told when the answer may have changed. */
  stateOf(grant: string | undefined): Promise<GrantState> {
    return grant ? this.workspace.access.stateOf(grant, this.visit(true)) : Promise.resolve('active')
  }

  private visit(isLasting: boolean): Visit {
    return { board: this.boardId(), object: this.object, isLasting }
  }

  dismiss(grant: string): void {
    this.dismissals++
    this.confirmed.delete(grant)
  }

  /** Empties the cache. */
  clear(): void {
    this.dismissals++
    this.confirmed.clear()
  }
}
