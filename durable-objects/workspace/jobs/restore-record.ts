import type { LastRestore } from '../../../protocol/operations/backups.ts'
import { restoring } from '../../backup/restoring.ts'
import type { Sql } from '../../sql.ts'

type Outcome = NonNullable<LastRestore['outcome']>
type Row = {
  archive: string
  origin: string
  at: string
  replaced: string | null
  outcome: Outcome | null
  isRunning: number
}

/** The restore that is running or else the last one, and the boards that a running one has touched. */
export class RestoreRecord {
  constructor(private readonly sql: Sql) {}

  get row(): Row | undefined {
    const query = 'SELECT archive, origin, at, replaced, outcome, is_running AS isRunning FROM last_restore'
    return this.sql.first<Row>(query)
  }

  get isRunning(): boolean {
    return this.row?.isRunning === 1
  }

  isReading(archive: string): boolean {
    return this.isRunning && this.row!.archive === archive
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

  begin(archive: string, origin: string): void {
    this.refuseIfRunning()
    this.sql.exec('DELETE FROM last_restore')
    this.sql.insert('last_restore', { archive, origin, at: new Date().toISOString(), is_running: 1 })
  }

  noteReplaced(backup: string): void {
    this.sql.exec('UPDATE last_restore SET replaced = ?', backup)
  }

  end(outcome: Outcome): void {
    this.sql.exec('UPDATE last_restore SET outcome = ?, is_running = 0', outcome)
    this.sql.exec('DELETE FROM restore_boards')
  }

  /** `archive` is the one that the board is being loaded from, if any. */
  noteBoard(id: string, archive?: string): void {
    this.sql.replace('restore_boards', { id, archive })
  }

  /** Notes the boards that the library lists, since it may list one that its archive has no section for. */
  noteListedBoards(): void {
    this.sql.exec('INSERT OR IGNORE INTO restore_boards (id) SELECT id FROM boards WHERE NOT deleted')
  }

  boardsAfter(id: string, limit: number): string[] {
    return this.sql.values('SELECT id FROM restore_boards WHERE id > ? ORDER BY id LIMIT ?', id, limit)
  }

  /** The next board that was not loaded from this archive. */
  strayAfter(id: string, archive: string): string | undefined {
    const query = 'SELECT id FROM restore_boards WHERE id > ? AND archive IS NOT ? ORDER BY id LIMIT 1'
    return this.sql.values<string>(query, id, archive)[0]
  }
}
