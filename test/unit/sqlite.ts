import { DatabaseSync } from 'node:sqlite'

/** As much of a Durable Object's storage as synchronous SQL needs, on a real SQLite in memory. */
export function memoryStorage() {
  const db = new DatabaseSync(':memory:')
  const changes = () => db.prepare('SELECT total_changes() AS n').get().n
  function exec(query: string, ...bindings) {
    const before = changes()
    const rows = /;\s*\S/.test(query) ? (db.exec(query), []) : db.prepare(query).all(...bindings)
    return Object.assign(rows.values(), {
      rowsWritten: changes() - before,
      toArray: () => rows,
      raw: () => rows.map(Object.values),
      one() {
        if (rows.length !== 1) throw new Error(`Expected one row, and got ${rows.length}`)
        return rows[0]
      },
    })
  }
  function transactionSync(work) {
    db.exec('SAVEPOINT work')
    try {
      return work()
    } catch (error) {
      db.exec('ROLLBACK TO work')
      throw error
    } finally {
      db.exec('RELEASE work')
    }
  }
  return { sql: { exec }, transactionSync }
}
