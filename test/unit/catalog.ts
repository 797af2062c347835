import { readdirSync, readFileSync } from 'node:fs'
import { migrate } from '../../durable-objects/migrate.ts'
import { Sql } from '../../durable-objects/sql.ts'
import { indexBoard, indexChanges } from '../../durable-objects/workspace/catalog/intake.ts'
import { linksIn } from '../../protocol/wiki-links.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { memoryStorage } from './sqlite.ts'

const FOLDER = fromRoot('migrations/workspace')
export const MIGRATIONS = readdirSync(FOLDER).map((name) => readFileSync(`${FOLDER}/${name}`, 'utf8'))

/** The workspace's tables in memory, with what a board would report to them. */
export function newCatalog(migrations = MIGRATIONS) {
  const storage = memoryStorage()
  migrate(storage, migrations)
  const sql = new Sql(storage)
  /** `texts` is by shape. `null` removes one, and one whose name starts with `card` is a card. */
  const report = (board: string, texts: Record<string, string | null>) =>
    indexChanges(sql, board, {
      shapes: Object.entries(texts).map(([name, text]) => ({
        record: `shape:${name}`,
        content:
          text === null
            ? undefined
            : {
                ...{ name, text, summary: '', print: text, links: linksIn(text) },
                ...(name.startsWith('card')
                  ? { kind: 'card', label: name }
                  : { kind: 'shape', label: text.split('\n')[0] }),
              },
      })),
    })
  function retitle(id: string, title: string) {
    sql.exec('UPDATE boards SET title = ? WHERE id = ?', title, id)
    indexBoard(sql, id)
  }
  function addBoard(id: string, title: string, texts = {}) {
    sql.insert('boards', { id, title, shapes: 0, created_at: '', updated_at: '' })
    indexBoard(sql, id)
    report(id, texts)
  }
  const caller = (board = '', scope = {}) => ({
    actor: { name: 'Pat', kind: 'person' },
    origin: '',
    board,
    scope,
  })
  return { storage, sql, report, retitle, addBoard, caller }
}
