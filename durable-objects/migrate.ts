/** Applies those of an object's numbered migrations that it has not had, each whole or not at all. */
export function migrate(storage: DurableObjectStorage, migrations: string[]): void {
  const { sql } = storage
  sql.exec('CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)')
  const { applied } = sql.exec<{ applied: number }>('SELECT count(*) AS applied FROM migrations').one()
  if (applied > migrations.length)
    throw new Error('This data was written by a newer Drawroom. Update Drawroom to open it.')
  for (const [i, migration] of migrations.entries()) {
    if (i < applied) continue
    storage.transactionSync(() => {
      sql.exec(migration)
      sql.exec('INSERT INTO migrations (number) VALUES (?)', i + 1)
    })
  }
}

export const hasMigrated = ({ sql }: DurableObjectStorage): boolean =>
  sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'migrations'").toArray().length > 0
