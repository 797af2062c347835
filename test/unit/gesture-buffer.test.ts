import { readdirSync, readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { BoardInfo } from '../../durable-objects/board/core/board-info.ts'
import { createCommit } from '../../durable-objects/board/core/commit/commit.ts'
import { foldGestures } from '../../durable-objects/board/core/commit/gestures.ts'
import { GestureBuffer } from '../../durable-objects/board/core/gesture-buffer.ts'
import { Hooks } from '../../durable-objects/board/core/hooks.ts'
import { Journal } from '../../durable-objects/board/core/journal.ts'
import { Records } from '../../durable-objects/board/core/records.ts'
import { ShapeTable } from '../../durable-objects/board/core/shape-table.ts'
import { Sql } from '../../durable-objects/sql.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { bindingRecord, PAGE, shapeRecord } from '../support/records.ts'
import { memoryStorage } from './sqlite.ts'

const MIGRATIONS = [
  '0001_board.sql',
  ...readdirSync(fromRoot('migrations/board')).filter((name) => name.includes('gesture')),
]
const PEOPLE = ['Ann', 'Bo'].map((name) => ({ id: `person:${name}`, kind: 'person', name, role: 'editor' }))
const AGENT = { id: 'agent:Ada', kind: 'agent', name: 'Ada', role: 'editor' }
const RECORDS = [
  shapeRecord('frame', { id: 'shape:frame' }),
  shapeRecord('geo', { id: 'shape:a' }),
  shapeRecord('geo', { id: 'shape:b' }),
  shapeRecord('arrow', { id: 'shape:arrow' }),
  bindingRecord('shape:arrow', 'shape:a', 'end'),
]

afterEach(() => vi.useRealTimers())

/** A board's write path on its storage, as after waking. With `isBuffered` off, every push is committed in full. */
function wake(storage, isBuffered) {
  const sql = new Sql(storage)
  const [shapes, buffer] = [new ShapeTable(sql), new GestureBuffer(sql)]
  if (!isBuffered) buffer.add = () => false
  const records = new Records(sql, shapes, buffer)
  const info = new BoardInfo(sql, shapes, () => {})
  const tables = { buffer, records, shapes, info, journal: new Journal(sql), hooks: new Hooks() }
  sql.beforeUse = () => buffer.needsFolding && foldGestures(tables)
  const commit = createCommit(tables)
  const write = (actor, edits) =>
    commit(
      actor,
      actor === AGENT ? 'draw' : 'sync',
      new Map(
        edits
          .map(([id, edit]) => [id, { before: records.get(id), after: edit(records.get(id)) }])
          .filter(([, { before, after }]) => before ?? after),
      ),
      { transaction: actor === AGENT ? undefined : 'room' },
    ).clock
  return { storage, isBuffered, sql, records, info, write }
}

function newBoard(isBuffered) {
  const storage = memoryStorage()
  for (const name of MIGRATIONS)
    storage.sql.exec(readFileSync(fromRoot(`migrations/board/${name}`), 'utf8').replaceAll(/--.*/g, ''))
  const board = wake(storage, isBuffered)
  board.info.create('b', 'Plan')
  board.write(
    AGENT,
    RECORDS.map((record) => [record.id, () => record]),
  )
  return board
}

const tablesOf = ({ sql }) =>
  [
    'documents',
    'tombstones',
    'metadata',
    'shapes',
    'bindings',
    'journal',
    'journal_records',
    'gesture_buffer',
  ].map((table) =>
    JSON.stringify(sql.all(`SELECT * FROM ${table}`), (_key, value) =>
      value instanceof Uint8Array ? Buffer.from(value).toString() : value,
    ),
  )

const moved = (x) => (record) =>
  record?.typeName === 'binding'
    ? { ...record, props: { ...record.props, normalizedAnchor: { x, y: 0 } } }
    : record && { ...record, x }

const person = fc.constantFrom(...PEOPLE)
const id = fc.constantFrom(...RECORDS.map((record) => record.id))
const box = fc.constantFrom(RECORDS[1], RECORDS[2])
const step = fc.oneof(
  {
    weight: 8,
    arbitrary: fc
      .tuple(person, fc.uniqueArray(id, { minLength: 1, maxLength: 2 }), fc.integer({ min: 1, max: 3 }))
      .map(
        ([actor, ids, steps]) =>
          (board, x) =>
            Array.from({ length: steps }, (_, i) =>
              board.write(
                actor,
                ids.map((each) => [each, moved(x + i / 4)]),
              ),
            ),
      ),
  },
  id.map((each) => (board, x) => board.write(AGENT, [[each, moved(x)]])),
  fc.tuple(person, box).map(
    ([actor, shape]) =>
      (board) =>
        board.write(actor, [[shape.id, (now) => (now ? undefined : shape)]]),
  ),
  fc.tuple(person, box).map(
    ([actor, shape]) =>
      (board) =>
        board.write(actor, [
          [shape.id, (now) => now && { ...now, parentId: now.parentId === PAGE ? 'shape:frame' : PAGE }],
        ]),
  ),
  fc.constant((board) => board.sql.exec('UPDATE shapes SET stale = 0').rowsWritten),
  fc.constant((board) => board.records.changesSince(board.records.clock - 1)),
  fc.constant((board) => void Object.assign(board, wake(board.storage, board.isBuffered))),
  fc.constant((board) => {
    try {
      board.sql.transaction(() => {
        board.write(AGENT, [['shape:frame', moved(-1)]])
        throw new Error('Refused')
      })
    } catch (error) {
      return error.message
    }
  }),
)

test('a board that buffers its drags answers and ends as one that commits each step, whatever comes between', () => {
  vi.useFakeTimers()
  fc.assert(
    fc.property(
      fc.array(fc.tuple(step, fc.constantFrom(10, 10, 10, 2000)), { maxLength: 25, size: 'max' }),
      (steps) => {
        const [buffered, plain] = [newBoard(true), newBoard(false)]
        for (const [x, [run, pause]] of steps.entries()) {
          vi.advanceTimersByTime(pause)
          expect(run(buffered, x + 1)).toEqual(run(plain, x + 1))
        }
        expect(tablesOf(buffered)).toEqual(tablesOf(plain))
      },
    ),
    { seed: 1, numRuns: 50 },
  )
})

test('each further step of a drag writes one row, even while someone else starts one', () => {
  const board = newBoard(true)
  const written = () => board.storage.sql.exec('SELECT total_changes() AS n').one().n
  board.write(PEOPLE[0], [['shape:a', moved(1)]])
  const costs = [2, 3, 4].map((x) => {
    if (x === 3) board.write(PEOPLE[1], [['shape:b', moved(x)]])
    const before = written()
    board.write(PEOPLE[0], [['shape:a', moved(x)]])
    return written() - before
  })
  expect(costs).toEqual([1, 1, 1])
  expect(board.storage.sql.exec('SELECT count(*) AS n FROM gesture_buffer').one().n).toBe(1)
  expect(wake(board.storage, true).records.all()).toContainEqual({ ...RECORDS[1], x: 4 })
})
