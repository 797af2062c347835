import { logError } from '../../log.ts'
import { hasMigrated } from '../../migrate.ts'
import { setAlarm } from '../../set-alarm.ts'
import type { Sql } from '../../sql.ts'

/** How long after a job starts it is tried again, should it fail or be cut off. */
const RETRY_DELAY = 30_000

/** Returns the delay until its next run, or undefined if it needs none. */
type Job = () => Promise<number | void>

/** Owns the board's one alarm. A job runs at least once after it is scheduled, and is retried until it succeeds. */
export class Scheduler {
  private readonly jobs = new Map<string, Job>()

  constructor(private readonly sql: Sql) {}

  /** The name is stored with the time that the job is due, so it never changes. */
  define(name: string, job: Job): void {
    this.jobs.set(name, job)
  }

  /** A job that is already due sooner stays as it is. */
  schedule(name: string, delay: number): void {
    const { rowsWritten } = this.sql.exec(
      'INSERT INTO jobs (name, due) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET due = excluded.due WHERE excluded.due < due',
      name,
      Date.now() + delay,
    )
    if (rowsWritten > 0) this.arm()
  }

  async runDue(): Promise<void> {
    const { sql } = this
    const retry = Date.now() + RETRY_DELAY
    const due = sql.values<string>('UPDATE jobs SET due = ? WHERE due <= ? RETURNING name', retry, Date.now())
    for (const name of due) {
      try {
        const again = await this.jobs.get(name)!()
        // If it was scheduled again meanwhile, it has another time and stays.
        sql.exec('DELETE FROM jobs WHERE name = ? AND due = ?', name, retry)
        if (typeof again === 'number') this.schedule(name, again)
      } catch (error) {
        // The board was deleted while the job ran.
        if (!hasMigrated(sql.storage)) return
        logError('job failed', error, { job: name })
      }
    }
    this.arm()
  }

  /** Leaves the jobs that are due for later. */
  postpone(): void {
    void setAlarm(this.sql.storage, Date.now() + RETRY_DELAY)
  }

  arm(): void {
    const due = this.sql.value<number | null>('SELECT min(due) FROM jobs')
    if (due !== null) void setAlarm(this.sql.storage, due)
  }
}
