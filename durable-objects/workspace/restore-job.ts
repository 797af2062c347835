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

/** While a restore runs, the alarm rings this often, and so notices if the object has died. */
const WATCH = 5000
/** Boards that are paused or resumed at a time. */
const AT_ONCE = 20

interface Needs {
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
    private readonly storage: DurableObjectStorage,
    private readonly env: ObjectsEnv,
    private readonly needs: Needs,
  ) {}

  private get row(): Row | undefined {
    const query = 'SELECT archive, origin, at, replaced, outcome, is_running AS isRunning FROM last_restore'
    return this.storage.sql.exec<Row>(query).toArray()[0]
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
    const { env } = this
    const { sql } = this.storage
    this.refuseIfRunning()
    sql.exec('DELETE FROM last_restore')
    sql.exec(
      'INSERT INTO last_restore (archive, origin, at, is_running) VALUES (?, ?, ?, 1)',
      archive,
      origin,
      new Date().toISOString(),
    )
    this.isWorking = true
    try {
      await wakeBy(this.storage, Date.now() + WATCH)
      await this.needs.settled()
      await inBatches(this.needs.library.ids(), (board) => this.pause(board))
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

  /** It does not wait for the work, as the alarm also ends grants. */
  async onAlarm(): Promise<void> {
    if (!this.isRunning) return
    await wakeBy(this.storage, Date.now() + WATCH)
    if (this.isWorking) return
    logInfo('restore was cut off', { archive: this.row!.archive, outcome: this.row!.outcome ?? 'undone' })
    this.conclude().catch((error: unknown) => logError('restore not concluded', error))
  }

  private async pause(board: string): Promise<void> {
    this.storage.sql.exec('INSERT OR IGNORE INTO restore_boards (id) VALUES (?)', board)
    await boardOf(this.env, board).pause()
  }

  private get boards(): string[] {
    return Array.from(this.storage.sql.exec<{ id: string }>('SELECT id FROM restore_boards'), ({ id }) => id)
  }

  /** The links and tokens of a board that the archive lacks are kept, and work again if a later restore brings it back. */
  private async load(archive: string): Promise<void> {
    const { env } = this
    const restored = await loadArchive(env, archive, (board) => this.pause(board))
    for (const board of new Set([...this.boards, ...this.needs.library.ids()]).difference(restored)) {
      await boardOf(env, board).erase()
      await removeUnder(env.UPLOADS, uploadKeyOf(board, ''))
      this.needs.library.remove(board)
    }
  }

  /** Puts the library back unless the restore has finished, and lets it take writes again. It may be repeated. */
  private async conclude(): Promise<void> {
    const { sql } = this.storage
    this.isWorking = true
    try {
      const { replaced, outcome, origin } = this.row!
      if (!outcome && replaced) await this.load(replaced)
      sql.exec("UPDATE last_restore SET outcome = coalesce(outcome, 'undone')")
      await this.needs.access.sweep()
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
