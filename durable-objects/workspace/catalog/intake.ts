import { fingerprint } from '../../../protocol/fingerprint.ts'
import type { WikiLink } from '../../../protocol/wiki-links.ts'
import type { Sql } from '../../sql.ts'
import { type CommentsReport, indexComments } from './comment-entries.ts'
import { resolveBoardLinks, resolveLinksFromShape, resolveLinksToShapes, putLinks } from './resolve-links.ts'
import { updateDueDates } from './folders.ts'
import type { Item } from './items.ts'
import { replaceEntries, type SearchEntry } from './search-entries.ts'
import { hasPassages, PASSAGE_LENGTH, putPassages } from './passages.ts'
import { putWaiting, type Waiting } from './waiting.ts'
import { wordsOf } from '../../../protocol/words.ts'

/** Indexes the changes that boards report. A repeated report changes nothing. */

export interface Content extends Pick<Item, 'name' | 'kind' | 'label' | 'summary'> {
  text: string
  /** A fingerprint of the content, to detect changes. */
  print: string
  links: WikiLink[]
  /** Its link to the project's source. */
  source?: string
  /** The shapes that an arrow joins. */
  ends?: [string | null, string | null]
}

export interface IndexReport {
  policy?: string
  /** With no content, the shape has been removed. */
  shapes: { record: string; content?: Content }[]
  /** All of the pages that someone has named. */
  pages?: SearchEntry[]
  /** The board has reported nothing before, so its shapes are no change to what rests on it. */
  isFirst?: boolean
  /** All of the shapes whose linked code has changed. */
  changedCode?: string[]
  reads?: { record: string; at: number }[]
  thumbnail?: Uint8Array
  /** All that waits for people on the board. */
  waiting?: Waiting[]
  comments?: CommentsReport
}

/** Inserts or updates an item. Returns true if an existing item changed. */
function put(
  sql: Sql,
  board: string,
  record: string,
  { name, kind, label, summary, text: whole, print }: Omit<Content, 'links'>,
): boolean {
  const [known] = sql.exec<{ n: number; print: string; isGone: number }>(
    'SELECT n, print, is_gone AS isGone FROM items WHERE board = ? AND record = ?',
    board,
    record,
  )
  const isLong = whole.length > PASSAGE_LENGTH
  if (known?.print === print && !known.isGone) {
    if (isLong && !hasPassages(sql, known.n)) putPassages(sql, known.n, label, whole)
    return false
  }
  const text = whole.slice(0, PASSAGE_LENGTH).toWellFormed()
  const words = isLong ? '' : wordsOf(text)
  const n = sql.value<number>(
    `INSERT INTO items (board, record, name, kind, label, summary, text, key, words, print, created_at, edited_at)
     VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?11) ON CONFLICT DO UPDATE SET kind = ?4, label = ?5, summary = ?6, text = ?7,
       key = ?8, words = ?9, edited_at = iif(print = ?10, edited_at, ?11), print = ?10, is_gone = 0, asked_at = NULL RETURNING n`,
    ...[board, record, name, kind, label, summary, text, wordsOf(label), words, print, Date.now()],
  )
  if (known || isLong) putPassages(sql, n, label, whole)
  return known !== undefined
}

/** Flags the relations that depend on these records. A shape's link to its own board is not flagged. */
function flag(sql: Sql, board: string, records: string[]): void {
  for (const [table, start] of Object.entries({ relations: 'start', dropped_relations: 'record' }))
    sql.exec(
      `UPDATE ${table} SET is_changed = 1 WHERE to_board = ?1 AND to_record IN (SELECT value FROM json_each(?2))
       AND NOT (board = ?1 AND to_record IN ('', ${start})) AND kind IN (SELECT name FROM kinds WHERE flags)`,
      board,
      JSON.stringify(records),
    )
}

function noteEarlierPrint(sql: Sql, board: string, record: string): void {
  sql.exec(
    `UPDATE relations SET was = (SELECT print FROM items WHERE items.board = ?1 AND items.record = ?2 AND NOT is_gone)
     WHERE to_board = ?1 AND to_record = ?2 AND NOT is_changed`,
    board,
    record,
  )
}

/** Takes the flag off a relation whose target is again as it was, as after an undo or a checkout. */
function unflagRestored(sql: Sql, board: string): void {
  sql.exec(
    `UPDATE relations SET is_changed = 0 WHERE to_board = ?1 AND is_changed
     AND was = (SELECT print FROM items WHERE items.board = ?1 AND items.record = to_record AND NOT is_gone)`,
    board,
  )
  sql.exec('UPDATE relations SET was = NULL WHERE to_board = ? AND NOT is_changed AND was IS NOT NULL', board)
}

/** Indexes a board's title and README line. Call after either may have changed. */
export function indexBoard(sql: Sql, board: string): void {
  const [row] = sql.exec<{ title: string; readme: string; known: string | null }>(
    "SELECT title, readme, (SELECT print FROM items WHERE board = id AND record = '') AS known FROM boards WHERE id = ? AND NOT deleted",
    board,
  )
  const print = row && fingerprint(`${row.title}\n${row.readme}`)
  if (!row || row.known === print) return
  const { title, readme } = row
  put(sql, board, '', { name: '', kind: 'board', label: title, summary: readme, text: readme, print: print! })
  resolveBoardLinks(sql)
}

export function indexChanges(
  sql: Sql,
  board: string,
  { shapes, pages, isFirst, changedCode, reads = [], thumbnail, waiting, comments, policy }: IndexReport,
): void {
  if (policy !== undefined)
    sql.exec('UPDATE boards SET policy = ?2 WHERE id = ?1 AND policy != ?2', board, policy)
  const changed: string[] = []
  const sizeOf = (): number => sql.value<number>('SELECT max(n) FROM items')
  const size = sizeOf()
  for (const { record, content } of shapes) {
    noteEarlierPrint(sql, board, record)
    const remove =
      "UPDATE items SET is_gone = 1, text = '', key = '', words = '' WHERE board = ? AND record = ? AND NOT is_gone"
    if (content ? put(sql, board, record, content) : sql.writes(remove, board, record)) changed.push(record)
    sql.exec(
      'UPDATE items SET link = ?3 WHERE board = ?1 AND record = ?2 AND link IS NOT ?3',
      board,
      record,
      content?.source,
    )
    if (content) putLinks(sql, board, record, content.links)
    else
      sql.exec(
        'DELETE FROM passages WHERE item IN (SELECT n FROM items WHERE board = ? AND record = ?)',
        board,
        record,
      )
    if (content?.ends)
      sql.exec(
        "UPDATE relations SET start = ?, to_record = ? WHERE board = ? AND record = ? AND by = 'arrow'",
        ...content.ends,
        board,
        record,
      )
  }
  if (shapes.length > 0) {
    const isNews = changed.length > 0 || (!isFirst && sizeOf() > size)
    flag(sql, board, isNews ? [...changed, ''] : [])
    unflagRestored(sql, board)
    for (const { record, content } of shapes)
      if (content?.links.length) resolveLinksFromShape(sql, board, record)
    resolveLinksToShapes(sql, board)
    // It reads all of the board's items, and only a card has a date.
    if (changed.length > 0 || shapes.some(({ content }) => content?.kind === 'card'))
      updateDueDates(sql, board)
  }
  if (pages) replaceEntries(sql, board, 'page', pages)
  if (changedCode)
    sql.exec(
      `UPDATE items SET is_code_changed = NOT is_code_changed
     WHERE board = ? AND link IS NOT NULL AND is_code_changed != (record IN (SELECT value FROM json_each(?)))`,
      board,
      JSON.stringify(changedCode),
    )
  for (const { record, at } of reads)
    sql.exec('UPDATE items SET read_at = ? WHERE board = ? AND record = ?', at, board, record)
  if (comments) indexComments(sql, board, comments)
  if (waiting) putWaiting(sql, board, waiting)
  if (!thumbnail) return
  sql.exec(
    'INSERT INTO thumbnails (board, svg) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET svg = ?2',
    board,
    thumbnail,
  )
  sql.exec(
    'UPDATE boards SET thumbnail = ? WHERE id = ?',
    fingerprint(new TextDecoder().decode(thumbnail)),
    board,
  )
}

/** Gives a copied board its original's folder, README line and relations, but none of its review dates. */
export function indexCopy(sql: Sql, board: string, source: string): void {
  sql.exec(
    'UPDATE boards SET source = ?2, (folder, readme) = (SELECT folder, readme FROM boards WHERE id = ?2) WHERE id = ?1',
    board,
    source,
  )
  sql.exec(
    `INSERT INTO relations (board, record, target, by, alias, start, to_board, to_record, card, kind, reason, is_changed)
     SELECT ?1, record, target, by, alias, start, iif(to_board = ?2 AND to_record != '', ?1, to_board), to_record, card, kind, reason, 0
     FROM relations WHERE board = ?2`,
    board,
    source,
  )
  indexBoard(sql, board)
}

export function forgetBoard(sql: Sql, board: string): void {
  sql.exec('DELETE FROM passages WHERE item IN (SELECT n FROM items WHERE board = ?)', board)
  for (const table of ['items', 'relations', 'dropped_relations', 'thumbnails', 'waiting'])
    sql.exec(`DELETE FROM ${table} WHERE board = ?`, board)
  // Once a relation is unbound everyone sees its flag, which would tell them that a private board was there.
  if (sql.has('SELECT 1 FROM boards WHERE id = ? AND is_private', board))
    sql.exec('UPDATE relations SET is_changed = 0 WHERE to_board = ?', board)
  else flag(sql, board, sql.values<string>('SELECT to_record FROM relations WHERE to_board = ?', board))
  sql.exec('UPDATE relations SET to_board = NULL, to_record = NULL WHERE to_board = ?', board)
  resolveBoardLinks(sql)
}
