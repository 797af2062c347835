import type { Sql } from '../../../sql.ts'
import { tablesOf } from '../../../backup/tables.ts'
import { letOthersRun } from '../../../yielding.ts'
import { jsonOfPacked } from '../../core/packed-records.ts'

/** Whatever looks like an upload's id counts as one, in any table, so that a new feature cannot lose its uploads. */
const UPLOAD_IDS = /(?<![\da-f])[\da-f]{32}(?![\da-f])/g
const ASSET_IDS = /(?<="assetId":")(?:[^"\\]|\\.)+/g
const WHOLE_TEXTS = /(?<="whole":")[\da-f]{32}/g

/** Tables that name uploads without using them. */
const NOT_USERS = ['text_revisions', 'unused_uploads', 'journal_bases', 'outline', 'indexed', 'replies']
/** Others get to run after this many rows. */
const ROWS = 200

export interface References {
  uploads: Set<string>
  /** Those of them that are the texts of cards on the board now, or in a snapshot. */
  texts: Set<string>
}

/** The rows of a table, a few at a time. */
async function* pagesOf(sql: Sql, table: string): AsyncGenerator<Iterable<SqlStorageValue[]>> {
  const definition = sql.value<string>('SELECT sql FROM sqlite_master WHERE name = ?', table)
  // Such tables have only short rows.
  if (definition.includes('WITHOUT ROWID')) return yield sql.exec(`SELECT * FROM "${table}"`).raw()
  const lastOfPage = `SELECT max(rowid) FROM (SELECT rowid FROM "${table}" WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS})`
  for (let after = 0, last; (last = sql.value<number | null>(lastOfPage, after)) !== null; after = last) {
    yield sql.exec(`SELECT * FROM "${table}" WHERE rowid > ? AND rowid <= ?`, after, last).raw()
    await letOthersRun()
  }
}

/** The uploads that a board's tables refer to. tldraw keeps an asset for ever, so one counts only while a shape anywhere has it. */
export async function referencesIn(sql: Sql): Promise<References> {
  const found: References = { uploads: new Set(), texts: new Set() }
  const usedAssets = new Set<string>()
  const assets = new Map<string, string[]>()
  const decoder = new TextDecoder()
  const textOf = (table: string, value: SqlStorageValue): string => {
    if (!(value instanceof ArrayBuffer)) return String(value)
    return table === 'journal_records' ? jsonOfPacked(sql, value) : decoder.decode(value)
  }
  for (const table of tablesOf(sql.storage.sql).filter((name) => !NOT_USERS.includes(name)))
    for await (const rows of pagesOf(sql, table))
      for (const row of rows) {
        const text = row.map((value) => textOf(table, value)).join(' ')
        const uploads = text.match(UPLOAD_IDS) ?? []
        if (table === 'documents' && text.startsWith('asset:'))
          assets.set(JSON.stringify(row[0]).slice(1, -1), uploads)
        else for (const id of uploads) found.uploads.add(id)
        for (const id of text.match(ASSET_IDS) ?? []) usedAssets.add(id)
        if (table === 'documents' || table === 'snapshot_records')
          for (const id of text.match(WHOLE_TEXTS) ?? []) found.texts.add(id)
      }
  for (const asset of usedAssets) for (const id of assets.get(asset) ?? []) found.uploads.add(id)
  return found
}

export const uploadIdsIn = (text: string): string[] => text.match(UPLOAD_IDS) ?? []
