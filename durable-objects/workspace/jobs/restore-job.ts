import type { Output } from '../../../protocol/operations.ts'
import type { Progress } from '../../../protocol/operations/jobs.ts'
import { type Outcome, Problem, unwrap } from '../../../protocol/problem.ts'
import { uploadKeyOf } from '../../../protocol/uploads.ts'
import { type Contents, START_OF_WALK, type WalkPlace } from '../../backup/archive-walk.ts'
import type { BackupEndpoint } from '../../backup/backup-endpoint.ts'
import { intoBoard, intoObject } from '../../backup/sinks.ts'
import { boardOf } from '../../board/stub.ts'
import { removeSomeUnder } from '../../bucket.ts'
import type { ObjectsEnv } from '../../env.ts'
import { logError } from '../../log.ts'
import type { Access } from '../access.ts'
import type { Library } from '../library.ts'
import type { ArchiveWalks } from './archive-walks.ts'
import { type BackupJob, type BackupState, newBackup } from './backup-job.ts'
import type { CheckJob, CheckState } from './check-job.ts'
import type { JobRunner } from './job-runner.ts'
import type { Job, Step } from './job.ts'
import type { RestoreRecord } from './restore-record.ts'

type Restored = Output<'restoreBackup'>

/** An archive that is being put in place, and the answer to give afterwards. That is a problem if this is the way back. */
type Loading = { archive: string; outcome: Outcome<Restored> }

export type RestoreState =
  | { stage: 'settle' }
  | { stage: 'pause'; after: number }
  | { stage: 'check'; check: CheckState }
  | { stage: 'backUp'; found: Contents; backup: BackupState }
  | ({ stage: 'loadBoards' | 'loadLibrary'; place: WalkPlace } & Loading)
  | ({ stage: 'removeStrays'; after: string } & Loading)
  | { stage: 'resume'; after: string; outcome: Outcome<Restored> }

/** Boards that are paused or resumed in a step. */
const AT_ONCE = 20
/** The header and the workspace. */
const LIBRARY_SECTIONS = 2

interface Deps {
  env: ObjectsEnv
  record: RestoreRecord
  library: Library
  access: Access
  runner: JobRunner
  walks: ArchiveWalks
  checks: CheckJob
  backups: BackupJob
  workspace: BackupEndpoint
  /** Waits for the boards that are being made. */
  settled(): Promise<void>
}

/** Replaces the library with an archive, whole or not at all. If that is given up, the same steps put back what was there. */
export class RestoreJob implements Job<RestoreState, Restored> {
  constructor(private readonly deps: Deps) {}

  async step(state: RestoreState, id: string): Promise<Step<RestoreState, Restored>> {
    switch (state.stage) {
      case 'settle':
        return { next: await this.settle() }
      case 'pause':
        return { next: await this.pause(state.after) }
      case 'check':
        return { next: await this.check(state.check, id) }
      case 'backUp':
        return { next: await this.backUp(state) }
      case 'loadBoards':
        return { next: await this.loadBoards(state, id) }
      case 'loadLibrary':
        return { next: await this.loadLibrary(state, id) }
      case 'removeStrays':
        return { next: await this.removeStray(state) }
      case 'resume':
        return this.resume(state)
    }
  }

  giveUp(state: RestoreState, problem: Problem): Step<RestoreState, Restored> | undefined {
    if (!('outcome' in state))
      return { next: { stage: 'resume', after: '', outcome: { problem: problem.toJSON() } } }
    if (state.stage === 'resume' || 'problem' in state.outcome) return undefined
    const archive = state.outcome.value.replaced!.id
    logError('restore failed', problem, { libraryAsItWas: archive })
    const cause = problem.code === 'unavailable' ? 'The archive could not be loaded.' : problem.message
    const outcome = { problem: new Problem('bad_file', `${cause} The library is as it was.`).toJSON() }
    return { next: { stage: 'loadBoards', archive, place: START_OF_WALK, outcome } }
  }

  progressOf(state: RestoreState): Progress {
    if (state.stage === 'check') return this.deps.checks.progressOf(state.check)
    if (state.stage === 'backUp') return this.deps.backups.progressOf(state.backup)
    if (!('outcome' in state)) return { stage: 'Pausing the boards' }
    if (state.stage !== 'loadBoards') return { stage: 'Opening the boards again' }
    const done = state.place.found.boards
    return 'value' in state.outcome
      ? { stage: 'Restoring boards', done, total: state.outcome.value.boards }
      : { stage: 'Putting boards back', done }
  }

  /** No other job starts during a restore, and those that have started finish first. */
  private async settle(): Promise<RestoreState> {
    const { runner, settled } = this.deps
    await settled()
    const other = runner.running().find(({ kind }) => kind !== 'restore' && kind !== 'check')
    if (!other) return { stage: 'pause', after: 0 }
    const isStuck = (await runner.advance(other.id)) && !runner.outcomeOf(other.id)
    if (isStuck) throw new Error('An earlier job cannot finish.')
    return { stage: 'settle' }
  }

  private async pause(after: number): Promise<RestoreState> {
    const { env, record, library } = this.deps
    const boards = library.after(after, AT_ONCE)
    if (boards.length === 0)
      return { stage: 'check', check: { archive: record.row!.archive, place: START_OF_WALK } }
    for (const { id } of boards) record.noteBoard(id)
    await Promise.all(boards.map(({ id }) => boardOf(env, id).pause()))
    return { stage: 'pause', after: boards.at(-1)!.n }
  }

  private async check(state: CheckState, id: string): Promise<RestoreState> {
    const step = await this.deps.checks.step(state, id)
    if ('next' in step) return { stage: 'check', check: step.next }
    return { stage: 'backUp', found: unwrap(step), backup: newBackup('replaced', this.deps.library.count()) }
  }

  private async backUp(state: Extract<RestoreState, { stage: 'backUp' }>): Promise<RestoreState> {
    const { backups, record } = this.deps
    const step = await backups.step(state.backup)
    if ('next' in step) return { ...state, backup: step.next }
    const replaced = unwrap(step)
    record.noteReplaced(replaced.id)
    const outcome = { value: { ...state.found, replaced } }
    return { stage: 'loadBoards', archive: record.row!.archive, place: START_OF_WALK, outcome }
  }

  private async loadBoards(
    state: Extract<RestoreState, { place: WalkPlace }>,
    id: string,
  ): Promise<RestoreState> {
    const { env, record, walks } = this.deps
    const place = await walks.step(id, state.archive, state.place, async (heading) => {
      if (heading.part === 'board') {
        record.noteBoard(heading.board, state.archive)
        await boardOf(env, heading.board).pause()
      }
      return 'board' in heading ? intoBoard(env, heading) : undefined
    })
    return place.isEnd ? { ...state, stage: 'loadLibrary', place: START_OF_WALK } : { ...state, place }
  }

  /** The workspace comes after the boards, so that it never lists one that is not there yet. */
  private async loadLibrary(
    state: Extract<RestoreState, { place: WalkPlace }>,
    id: string,
  ): Promise<RestoreState> {
    const { record, walks, workspace } = this.deps
    const { archive, outcome } = state
    const place = await walks.step(id, archive, state.place, (heading) =>
      heading.part === 'workspace' ? intoObject(() => workspace, heading.applied) : undefined,
    )
    if (place.sections < LIBRARY_SECTIONS) return { ...state, place }
    await walks.end(id)
    record.noteListedBoards()
    return { stage: 'removeStrays', after: '', archive, outcome }
  }

  /** The links and tokens of a board that the archive lacks are kept, and work again if a later restore brings it back. */
  private async removeStray(state: Extract<RestoreState, { stage: 'removeStrays' }>): Promise<RestoreState> {
    const { env, record, library } = this.deps
    const board = record.strayAfter(state.after, state.archive)
    if (!board) return { stage: 'resume', after: '', outcome: state.outcome }
    await boardOf(env, board).erase()
    library.remove(board)
    return (await removeSomeUnder(env.UPLOADS, uploadKeyOf(board, ''))) ? state : { ...state, after: board }
  }

  private async resume(
    state: Extract<RestoreState, { stage: 'resume' }>,
  ): Promise<Step<RestoreState, Restored>> {
    const { env, record, access } = this.deps
    const isFinished = 'value' in state.outcome
    if (!state.after) await access.sweep()
    const boards = record.boardsAfter(state.after, AT_ONCE)
    const origin = isFinished ? record.row!.origin : undefined
    await Promise.all(boards.map((board) => boardOf(env, board).resume(origin)))
    if (boards.length === AT_ONCE) return { next: { ...state, after: boards.at(-1)! } }
    record.end(isFinished ? 'finished' : 'undone')
    return state.outcome
  }
}
