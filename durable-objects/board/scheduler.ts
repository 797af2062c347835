import { logError } from '../log.ts'

/** How long after a job starts it is tried again, should it fail or be cut off. */
const RETRY_DELAY = 30_000

/** Owns the board's one alarm. A job runs at least once after it is scheduled, and is retried until it succeeds. */
export class Scheduler<
  Name extends string = 'report' | 'webhooks' | 'fairies' | 'removedFairies' | 'zones' | 'teams' | 'flows',
> {
  constructor(
    private readonly storage: DurableObjectStorage,
    /** A job may give the delay until it is to run again. */
    private readonly jobs: Record<Name, () => Promise<number | void>>,
  ) {}

  /** A job that is already due sooner stays as it is. */
  schedule(name: Name, delay: number): void {
    const { rowsWritten } = this.storage.sql.exec(
      'INSERT INTO jobs (name, due) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET due = excluded.due WHERE excluded.due < due',
      name,
      Date.now() + delay,
    )
    if (rowsWritten > 0) this.arm()
  }

  async runDue(): Promise<void> {
    const { sql } = this.storage
    const retry = Date.now() + RETRY_DELAY
    const due = sql
      .exec<{ name: Name }>('UPDATE jobs SET due = ? WHERE due <= ? RETURNING name', retry, Date.now())
      .toArray()
    for (const { name } of due) {
      try {
        const again = await this.jobs[name]()
        // If it was scheduled again meanwhile, it has another time and stays.
        sql.exec('DELETE FROM jobs WHERE name = ? AND due = ?', name, retry)
        if (typeof again === 'number') this.schedule(name, again)
      } catch (error) {
        logError('job failed', error, { job: name })
      }
    }
    this.arm()
  }

  /** Leaves the jobs that are due for later. */
  postpone(): void {
    void this.storage.setAlarm(Date.now() + RETRY_DELAY)
  }

  arm(): void {
    const { due } = this.storage.sql.exec<{ due: number | null }>('SELECT min(due) AS due FROM jobs').one()
    if (due !== null) void this.storage.setAlarm(due)
  }
}
