import { readFileSync } from 'node:fs'
import { DurableObjectSqliteSyncWrapper, SQLiteSyncStorage } from '@tldraw/sync-core'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { schema } from '../../canvas/schema.ts'
import { GestureBuffer } from '../../durable-objects/board/core/gesture-buffer.ts'
import { Records } from '../../durable-objects/board/core/records.ts'
import { GuardedStorage } from '../../durable-objects/board/core/sync/guarded-storage.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { Sql } from '../../durable-objects/sql.ts'
import { memoryStorage } from './sqlite.ts'

const stockOn = (storage, snapshot?) =>
  new SQLiteSyncStorage({ sql: new DurableObjectSqliteSyncWrapper(storage), snapshot })
function oursOn(storage) {
  const sql = new Sql(storage)
  sql.exec(readFileSync(fromRoot('migrations/board/0017_gesture_buffer.sql'), 'utf8').replace(/--.*/, ''))
  return new GuardedStorage(new Records(sql, undefined, new GestureBuffer(sql)), undefined)
}
const page = (n, name = '') => ({ id: `page:${n}`, typeName: 'page', name, index: 'a1', meta: {} })

function changesSince(storage, clock) {
  const changes = storage.transaction((txn) => txn.getChangesSince(clock)).result
  changes?.diff.deletes.sort()
  return changes
}

test("our storage answers as tldraw's own does, after any writes and rollbacks", () => {
  const write = fc.record({ n: fc.nat(5), name: fc.option(fc.string()) })
  const transaction = fc.record({ writes: fc.array(write, { maxLength: 4 }), fails: fc.boolean() })
  fc.assert(
    fc.property(fc.array(transaction), (transactions) => {
      const [ours, stock] = [oursOn(memoryStorage()), stockOn(memoryStorage())]
      for (const { writes, fails } of transactions) {
        const [a, b] = [ours, stock].map((storage) => {
          try {
            return storage.transaction((txn) => {
              for (const { n, name } of writes)
                if (name === null) txn.delete(`page:${n}`)
                else txn.set(`page:${n}`, page(n, name))
              if (fails) throw new Error('Refused')
              return [...txn.keys()].toSorted()
            })
          } catch (error) {
            return error.message
          }
        })
        expect(a).toEqual(b)
      }
      for (let clock = -1; clock <= stock.getClock() + 1; clock++)
        expect(changesSince(ours, clock)).toEqual(changesSince(stock, clock))
    }),
    { seed: 1, numRuns: 60 },
  )
})

test("records that tldraw's own storage holds in an old schema are migrated as it would", () => {
  const file = JSON.parse(readFileSync(fromRoot('test/fixtures/old-schema.tldr'), 'utf8'))
  const snapshot = {
    schema: file.schema,
    store: Object.fromEntries(file.records.map((record) => [record.id, record])),
  }
  const stored = memoryStorage()
  stockOn(stored, snapshot)
  const [ours, stock] = [oursOn(stored), stockOn(memoryStorage(), snapshot)]
  for (const storage of [ours, stock]) storage.transaction((txn) => schema.migrateStorage(txn))
  expect(ours.getClock()).toBe(1)
  // A migration gives each new binding a random id.
  const recordsIn = (storage) =>
    Object.values(changesSince(storage, -1).diff.puts).map((record) =>
      record.typeName === 'binding' ? { ...record, id: '' } : record,
    )
  expect(new Set(recordsIn(ours))).toEqual(new Set(recordsIn(stock)))
  expect(ours.transaction((txn) => txn.getSchema()).result).toEqual(schema.serialize())
})

test('a large removal is told whole, and once it is forgotten a tab from before it gets the whole board', () => {
  const storage = oursOn(memoryStorage())
  const pages = Array.from({ length: 5002 }, (_, n) => page(n))
  storage.transaction((txn) => pages.forEach((each) => txn.set(each.id, each)))
  storage.transaction((txn) => pages.slice(1).forEach(({ id }) => txn.delete(id)))
  expect(changesSince(storage, 1).diff.deletes).toHaveLength(5001)
  storage.transaction((txn) => txn.delete('page:0'))
  expect(changesSince(storage, 1).wipeAll).toBe(true)
  expect(changesSince(storage, 2)).toEqual({ wipeAll: false, diff: { puts: {}, deletes: ['page:0'] } })
})
