import type { Input, Output } from '../../protocol/operations.ts'
import { backUp } from '../backup/back-up.ts'
import { BackupStore } from '../backup/backup-store.ts'
import type { ObjectsEnv } from '../env.ts'
import type { Sql } from '../sql.ts'
import { wakeBy } from './alarm.ts'
import { logError } from '../log.ts'

type Row = { hours: number; keep: number; due: number | null; error: string | null }

const HOUR = 3_600_000
/** Milliseconds between alarms during a backup. They keep the object awake, and restart the backup after a crash. */
const WATCH = 30_000

/** Scheduled backups. */
export class BackupPlan {
  private isRunning = false

  constructor(
    private readonly sql: Sql,
    private readonly env: ObjectsEnv,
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
      'UPDATE backup_plan SET hours = ?, keep = ?, due = ?, error = NULL',
      hours,
      keep,
      hours > 0 ? Date.now() : null,
    )
    await wakeBy(this.sql.storage, this.row.due ?? Infinity)
    return this.get()
  }

  /** Does not await the backup, since the same alarm also expires grants. */
  async onAlarm(): Promise<void> {
    const { due } = this.row
    if (due === null) return
    if (due <= Date.now() && !this.isRunning) void this.run(due)
    await wakeBy(this.sql.storage, due > Date.now() ? due : Date.now() + WATCH)
  }

  private async run(due: number): Promise<void> {
    this.isRunning = true
    let error = null
    try {
      await backUp(this.env, 'scheduled')
      const store = new BackupStore(this.env.UPLOADS)
      for (const { id } of (await store.all())
        .filter(({ reason }) => reason === 'scheduled')
        .slice(this.row.keep))
        await store.remove(id)
    } catch (cause) {
      logError('scheduled backup failed', cause)
      error = "It failed, and is tried again within an hour. The cause is in the server's log."
    }
    this.isRunning = false
    const next = Date.now() + (error ? 1 : this.row.hours) * HOUR
    this.sql.exec('UPDATE backup_plan SET due = ?, error = ? WHERE due = ?', next, error, due)
    await this.onAlarm()
  }
}
