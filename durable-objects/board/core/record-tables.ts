import { DEFAULT_INITIAL_SNAPSHOT } from '@tldraw/sync-core'
import { schema } from '../../../cards/schema.ts'
import { toBlob } from '../../blob.ts'
import type { Sql } from '../../sql.ts'

/**
 * Makes the tables of a board's records, if it has none. No numbered migration does, since a backup made after any of
 * those has rows for these tables. They are laid out as tldraw's `SQLiteSyncStorage` has them, with `objects` empty.
 */
export function createRecordTables(sql: Sql): void {
  if (sql.has("SELECT 1 FROM sqlite_master WHERE name = 'metadata'")) return
  sql.exec(`
    CREATE TABLE documents (id TEXT PRIMARY KEY, state BLOB NOT NULL, lastChangedClock INTEGER NOT NULL);
    CREATE INDEX idx_documents_lastChangedClock ON documents (lastChangedClock);
    CREATE TABLE tombstones (id TEXT PRIMARY KEY, clock INTEGER NOT NULL);
    CREATE INDEX idx_tombstones_clock ON tombstones (clock);
    CREATE TABLE metadata (migrationVersion INTEGER NOT NULL, documentClock INTEGER NOT NULL,
      tombstoneHistoryStartsAtClock INTEGER NOT NULL, schema TEXT NOT NULL);
    CREATE TABLE objects (id TEXT PRIMARY KEY, state BLOB NOT NULL, lastChangedClock INTEGER NOT NULL)`)
  sql.insert('metadata', {
    migrationVersion: 3,
    documentClock: 0,
    tombstoneHistoryStartsAtClock: 0,
    schema: JSON.stringify(schema.serialize()),
  })
  for (const { state } of DEFAULT_INITIAL_SNAPSHOT.documents)
    sql.insert('documents', { id: state.id, state: toBlob(state), lastChangedClock: 0 })
}
