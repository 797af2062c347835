import type { Actor } from '../../protocol/actor.ts'
import { accessEnded } from '../../protocol/identity.ts'
import { type ObjectsEnv, workspaceOf } from '../env.ts'

/**
 * The grants that the workspace has lately confirmed to this board, so that most calls need not ask it.
 * They are only in memory: a board that has been evicted asks again.
 */
export class Admissions {
  private readonly until = new Map<string, number>()
  private dismissals = 0

  constructor(
    private readonly env: ObjectsEnv,
    private readonly object: string,
  ) {}

  /** Throws if the actor's grant has ended. */
  async check({ grant, kind }: Pick<Actor, 'grant' | 'kind'>, isSocket = false): Promise<void> {
    if (!grant || (!isSocket && Date.now() < (this.until.get(grant) ?? 0))) return
    const { dismissals } = this
    const until = await workspaceOf(this.env).access.confirm(grant, this.object, isSocket)
    if (until === undefined) throw accessEnded(kind)
    // A dismissal may have overtaken the answer.
    if (dismissals !== this.dismissals) return this.check({ grant, kind }, isSocket)
    this.until.set(grant, until)
  }

  dismiss(grant: string): void {
    this.dismissals++
    this.until.delete(grant)
  }
}
