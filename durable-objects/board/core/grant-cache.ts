import type { Actor } from '../../../protocol/actor.ts'
import { accessEnded } from '../../../protocol/identity.ts'
import type { Confirmation, WorkspaceForBoards } from './workspace-api.ts'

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
  ) {}

  /** Returns the actor, with the current role and terms of its share link if it has one. Throws if its grant has ended. */
  async check(actor: Actor, isSocket = false): Promise<Actor> {
    const { grant, kind } = actor
    if (!grant) return actor
    let known = this.confirmed.get(grant)
    if (isSocket || !known || Date.now() >= known.until) {
      const { dismissals } = this
      known = await this.workspace.access.confirm(grant, this.object, isSocket)
      if (!known) throw accessEnded(kind)
      // The grant may have been revoked while the workspace was answering.
      if (dismissals !== this.dismissals) return this.check(actor, isSocket)
      this.confirmed.set(grant, known)
    }
    const { role, guest } = known
    return guest ? { ...actor, role, guest } : actor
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
