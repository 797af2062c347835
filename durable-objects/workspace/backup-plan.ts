import type { Input, Output } from '../../protocol/operations.ts'
import type { Sql } from '../sql.ts'
import { wakeBy } from './alarm.ts'
import type { JobRunner } from './jobs/job-runner.ts'
import type { Jobs } from './jobs/jobs.ts'

type Row = { hours: number; keep: number; due: number | null; error: string | null; failures: number }

const HOUR = 3_600_000
/** After this many failures in a row, a backup is no longer tried before its usual time. */
const FAILURES = 3

const errorAfter = (failures: number): string =>
  failures < FAILURES
    ? "It failed, and is tried again within an hour. The cause is in the server's log."
    : `It failed ${failures} times in a row, and is given up until the next one is due. The cause is in the server's log.`

/** Scheduled backups. */
export class BackupPlan {
  constructor(
    private readonly sql: Sql,
    private readonly jobs: Jobs,
    private readonly runner: JobRunner,
  ) {}

  private get row(): Row {
    return this.sql.one<Row>('SELECT * FROM backup_plan')
  }

  get(): Output<'scheduleBackups'> {
    const { hours, keep, due, error } = this.row
    return { hours, keep, next: due ? new Date(due).toISOString() : undefined, error: error ?? undefined }
  }

  async set({ hours, keep = this.row.keep }: Input<'scheduleBackups'>): Promise<Output<'scheduleBackups'>> {
    this.sql.exec(
      'UPDATE backup_plan SET hours = ?, keep = ?, due = ?, error = NULL, failures = 0',
      hours,
      keep,
      hours > 0 ? Date.now() : null,
    )
    await wakeBy(this.sql.storage, this.row.due ?? Infinity)
    return this.get()
  }

  /** Starts the backup that is due, or notes how it has ended. The alarm also fires when a job ends. */
  async onAlarm(): Promise<void> {
    const { hours, keep, due, failures: earlier } = this.row
    if (due === null) return
    if (due > Date.now()) return wakeBy(this.sql.storage, due)
    const job = `scheduled ${due}`
    const outcome = this.runner.outcomeOf(job)
    if (!outcome) {
      if (this.runner.has(job)) return
      this.jobs.backUpOnSchedule(job, keep)
      return this.runner.onAlarm()
    }
    const failures = 'problem' in outcome ? earlier + 1 : 0
    const next = Date.now() + (failures > 0 && failures < FAILURES ? 1 : hours) * HOUR
    const error = failures > 0 ? errorAfter(failures) : null
    this.sql.exec('UPDATE backup_plan SET due = ?, error = ?, failures = ?', next, error, failures)
    await wakeBy(this.sql.storage, next)
  }
}
