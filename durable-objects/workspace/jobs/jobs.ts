import { RpcTarget } from 'cloudflare:workers'
import type { Actor } from '../../../protocol/actor.ts'
import { newBoardId } from '../../../protocol/board-id.ts'
import type { Output } from '../../../protocol/operations.ts'
import type { Backup } from '../../../protocol/operations/backups.ts'
import type { BoardSummary } from '../../../protocol/operations/boards.ts'
import type { RunningJob } from '../../../protocol/operations/jobs.ts'
import { type Outcome, Problem, settle } from '../../../protocol/problem.ts'
import type { Scope } from '../../../protocol/scope.ts'
import { START_OF_WALK } from '../../backup/archive-walk.ts'
import type { BackupEndpoint } from '../../backup/backup-endpoint.ts'
import { WakeLimit } from '../../backup/wake-limit.ts'
import type { Condition } from '../../board/features/boards/operations.ts'
import type { Caller } from '../../idempotency-store.ts'
import { privacyOf } from '../board-privacy.ts'
import { ArchiveWalks } from './archive-walks.ts'
import { BackupJob, newBackup } from './backup-job.ts'
import type { BoardJobDeps } from './board-job-deps.ts'
import { CheckJob } from './check-job.ts'
import { CopyJob } from './copy-job.ts'
import { type Deleted, DeleteJob } from './delete-job.ts'
import type { JobRunner } from './job-runner.ts'
import { RestoreJob } from './restore-job.ts'
import type { RestoreRecord } from './restore-record.ts'

/** The caller names its job, so that a call which is sent twice starts one. */
export interface JobRequest {
  id: string
  caller: Caller
}

/** `known` is the reply that the caller's idempotency key already has. No job is then started. */
export type Started<Result> = Promise<Outcome<{ known?: Result }>>

interface Deps extends BoardJobDeps {
  runner: JobRunner
  record: RestoreRecord
  workspace: BackupEndpoint
}

/** Starts each kind of job, and lets the worker wait for one. */
export class Jobs extends RpcTarget {
  readonly #deps: Deps
  readonly #start

  constructor(deps: Deps) {
    super()
    const { env, runner, record, workspace, library, serialQueue } = deps
    const walks = new ArchiveWalks(env.UPLOADS)
    const checks = new CheckJob(walks)
    const sources = { env, workspace, boards: library }
    // A restore has woken every board anyway, and nobody can edit until it ends.
    const backups = new BackupJob(sources, record)
    const settled = (): Promise<void> => serialQueue.run(() => {})
    this.#deps = deps
    this.#start = {
      backup: runner.define('backup', new BackupJob({ ...sources, wakeLimit: new WakeLimit() }, record)),
      check: runner.define('check', checks),
      restore: runner.define('restore', new RestoreJob({ ...deps, walks, checks, backups, settled })),
      copy: runner.define('copy', new CopyJob(deps)),
      delete: runner.define('delete', new DeleteJob(deps)),
    }
  }

  backUp(request: JobRequest): Started<Backup> {
    return this.#once(request, () => {
      this.#deps.record.refuseIfRunning()
      this.#start.backup(request.id, newBackup('asked', this.#deps.library.count()))
    })
  }

  backUpOnSchedule(id: string, keep: number): void {
    this.#start.backup(id, newBackup('scheduled', this.#deps.library.count(), keep))
  }

  check(request: JobRequest, archive: string): Started<Output<'restoreBackup'>> {
    return this.#once(request, () => this.#start.check(request.id, { archive, place: START_OF_WALK }))
  }

  restore(request: JobRequest, archive: string, origin: string): Started<Output<'restoreBackup'>> {
    return this.#once(request, () => {
      this.#deps.record.begin(archive, origin)
      this.#start.restore(request.id, { stage: 'settle' })
    })
  }

  copy(request: JobRequest, from: string, title: string | undefined, scope: Scope): Started<BoardSummary> {
    const { id, caller } = request
    return this.#once(request, () => {
      this.#deps.record.refuseIfRunning()
      this.#start.copy(id, { stage: 'create', board: newBoardId(), from, title, caller, scope }, caller.actor)
    })
  }

  delete(request: JobRequest, reference: string, scope: Scope, condition: Condition = {}): Started<Deleted> {
    const { sql, library, record } = this.#deps
    const { id, caller } = request
    return this.#once(request, () => {
      record.refuseIfRunning()
      const { id: board } = library.withId(reference, scope) ?? library.require(reference, scope)
      const { kind, role, member } = caller.actor
      if (kind === 'person' && role !== 'owner' && member !== privacyOf(sql, board).maker)
        throw new Problem(
          'forbidden',
          'Only its maker or an owner deletes a board for good. You can move it to the trash.',
        )
      this.#start.delete(id, { stage: 'board', board, caller, condition }, caller.actor)
    })
  }

  /** Works on a job for about a second. Returns its outcome once it has one. */
  advance(id: string): Promise<Outcome<unknown> | undefined> {
    return this.#deps.runner.advance(id)
  }

  list(actor: Actor): RunningJob[] {
    return this.#deps.runner.shownTo(actor)
  }

  #once<Result>({ id, caller }: JobRequest, start: () => void): Started<Result> {
    const { sql, idempotency, runner } = this.#deps
    return settle(() => {
      const known = idempotency.recall<Result>(caller)
      if (!known && !runner.has(id)) sql.transaction(start)
      return { known }
    })
  }
}
