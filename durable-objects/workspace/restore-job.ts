import type { Output } from '../../protocol/operations.ts'
import type { LastRestore } from '../../protocol/operations/backups.ts'
import { Problem } from '../../protocol/problem.ts'
import { uploadKeyOf } from '../../protocol/uploads.ts'
import { backUp } from '../backup/back-up.ts'
import { check, loadArchive } from '../backup/restore.ts'
import { restoring } from '../backup/restoring.ts'
import { boardOf } from '../board/stub.ts'
import { removeUnder } from '../bucket.ts'
import type { ObjectsEnv } from '../env.ts'
import { logError, logInfo } from '../log.ts'
import type { Sql } from '../sql.ts'
import type { Access } from './access.ts'
import { wakeBy } from './alarm.ts'
import type { Library } from './library.ts'

type Outcome = NonNullable<LastRestore['outcome']>
type Row = {
  archive: string
  origin: string
  at: string
  replaced: string | null
  outcome: Outcome | null
  isRunning: number
}

/** Milliseconds between alarms during a restore, which detect a crash. */
const WATCH = 5000
/** Boards that are paused or resumed at a time. */
const AT_ONCE = 20

interface Deps {
  library: Library
  access: Access
  /** Waits for the boards that are being made or deleted. */
  settled(): Promise<void>
}

/**
 * Replaces the library with an archive, whole or not at all. Every board is paused first, and each step is stored,
 * so that after a crash the alarm puts back what was replaced.
 */
export class RestoreJob {
  private isWorking = false

  constructor(
    private readonly sql: Sql,
    private readonly env: ObjectsEnv,
    private readonly deps: Deps,
  ) {}

  private get row(): Row | undefined {
    const query = 'SELECT archive, origin, at, replaced, outcome, is_running AS isRunning FROM last_restore'
    return this.sql.first<Row>(query)
  }

  get isRunning(): boolean {
    return this.row?.isRunning === 1
  }

  refuseIfRunning(): void {
    if (this.isRunning) throw restoring()
  }

  last(): LastRestore | undefined {
    const { row } = this
    return (
      row && {
        id: row.archive,
        at: row.at,
        replaced: row.replaced ?? undefined,
        outcome: row.isRunning ? undefined : row.outcome!,
      }
    )
  }

  async run(archive: string, origin: string): Promise<Output<'restoreBackup'>> {
    const { env, sql } = this
    this.refuseIfRunning()
    sql.exec('DELETE FROM last_restore')
    sql.insert('last_restore', { archive, origin, at: new Date().toISOString(), is_running: 1 })
    this.isWorking = true
    try {
      await wakeBy(this.sql.storage, Date.now() + WATCH)
      await this.deps.settled()
      await inBatches(this.deps.library.ids(), (board) => this.pause(board))
      const found = await check(env, archive)
      const replaced = await backUp(env, 'replaced')
      sql.exec('UPDATE last_restore SET replaced = ?', replaced.id)
      await this.load(archive)
      sql.exec("UPDATE last_restore SET outcome = 'finished'")
      return { ...found, replaced }
    } catch (error) {
      if (error instanceof Problem && !this.row!.replaced) throw error
      logError('restore failed', error, { libraryAsItWas: this.row!.replaced ?? undefined })
      const cause = error instanceof Problem ? error.message : 'The archive could not be loaded.'
      throw new Problem('bad_file', `${cause} The library is as it was.`)
    } finally {
      await this.conclude()
    }
  }

  /** Does not await the work, since the same alarm also expires grants. */
  async onAlarm(): Promise<void> {
    if (!this.isRunning) return
    await wakeBy(this.sql.storage, Date.now() + WATCH)
    if (this.isWorking) return
    logInfo('restore was cut off', { archive: this.row!.archive, outcome: this.row!.outcome ?? 'undone' })
    this.conclude().catch((error: unknown) => logError('restore not concluded', error))
  }

  private async pause(board: string): Promise<void> {
    this.sql.insertIfNew('restore_boards', { id: board })
    await boardOf(this.env, board).pause()
  }

  private get boards(): string[] {
    return this.sql.values<string>('SELECT id FROM restore_boards')
  }

  /** The links and tokens of a board that the archive lacks are kept, and work again if a later restore brings it back. */
  private async load(archive: string): Promise<void> {
    const { env } = this
    const restored = await loadArchive(env, archive, (board) => this.pause(board))
    for (const board of new Set([...this.boards, ...this.deps.library.ids()]).difference(restored)) {
      await boardOf(env, board).erase()
      await removeUnder(env.UPLOADS, uploadKeyOf(board, ''))
      this.deps.library.remove(board)
    }
  }

  /** Rolls back an unfinished restore, and resumes the boards. Safe to repeat. */
  private async conclude(): Promise<void> {
    const { sql } = this
    this.isWorking = true
    try {
      const { replaced, outcome, origin } = this.row!
      if (!outcome && replaced) await this.load(replaced)
      sql.exec("UPDATE last_restore SET outcome = coalesce(outcome, 'undone')")
      await this.deps.access.sweep()
      await inBatches(this.boards, (board) =>
        boardOf(this.env, board).resume(outcome === 'finished' ? origin : undefined),
      )
      sql.exec('DELETE FROM restore_boards; UPDATE last_restore SET is_running = 0')
    } finally {
      this.isWorking = false
    }
  }
}

async function inBatches(boards: string[], work: (board: string) => Promise<void>): Promise<void> {
  for (let at = 0; at < boards.length; at += AT_ONCE)
    await Promise.all(boards.slice(at, at + AT_ONCE).map(work))
}
