import type { Backup } from '../../../protocol/operations/backups.ts'
import type { Progress } from '../../../protocol/operations/jobs.ts'
import type { Problem, ProblemDocument } from '../../../protocol/problem.ts'
import type { Sources } from '../../backup/archive-pieces.ts'
import { BackupStore } from '../../backup/backup-store.ts'
import { backupOf, type Draft, newDraft, writePart } from '../../backup/write-archive.ts'
import type { Job, Step } from './job.ts'
import type { RestoreRecord } from './restore-record.ts'

export type BackupState =
  /** `keep` is how many scheduled backups to leave, if this is one. */
  | { stage: 'write'; draft: Draft; total: number; keep?: number }
  | { stage: 'tidy'; backup: Backup; ids: string[] }
  | { stage: 'discard'; id: string; problem: ProblemDocument }

export const newBackup = (reason: Backup['reason'], total: number, keep?: number): BackupState => ({
  stage: 'write',
  draft: newDraft(reason),
  total,
  keep,
})

/** Writes the whole library to R2, a part at each step, and then removes the backups that are no longer wanted. */
export class BackupJob implements Job<BackupState, Backup> {
  private readonly store: BackupStore

  constructor(
    private readonly sources: Sources,
    private readonly restore: RestoreRecord,
  ) {
    this.store = new BackupStore(sources.env.UPLOADS)
  }

  async step(state: BackupState): Promise<Step<BackupState, Backup>> {
    const { store } = this
    switch (state.stage) {
      case 'write': {
        const { draft, keep } = state
        if (!draft.place.isEnd) return { next: { ...state, draft: await writePart(this.sources, draft) } }
        const backup = backupOf(draft)
        await store.list(backup)
        // Nobody can edit until a restore ends, so it does not wait for the tidying.
        if (backup.reason === 'replaced') return { value: backup }
        const scheduled = keep ? (await store.all()).filter(({ reason }) => reason === 'scheduled') : []
        const ids = [...scheduled.slice(keep).map(({ id }) => id), ...(await store.abandoned())]
        return { next: { stage: 'tidy', backup, ids } }
      }
      case 'tidy': {
        const [id, ...ids] = state.ids
        if (!id) return { value: state.backup }
        if (!this.restore.isReading(id)) await store.remove(id)
        return { next: { ...state, ids } }
      }
      case 'discard':
        await store.remove(state.id)
        return { problem: state.problem }
    }
  }

  /** What cannot be removed now is left for a later backup. */
  giveUp(state: BackupState, problem: Problem): Step<BackupState, Backup> {
    if (state.stage === 'write')
      return { next: { stage: 'discard', id: state.draft.id, problem: problem.toJSON() } }
    return state.stage === 'tidy' ? { value: state.backup } : { problem: state.problem }
  }

  progressOf(state: BackupState): Progress {
    if (state.stage !== 'write') return { stage: 'Cleaning up' }
    return { stage: 'Backing up boards', done: state.draft.place.boards, total: state.total }
  }
}
