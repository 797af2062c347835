import { expect } from 'vitest'
import type { Board } from './board.ts'

/** What holds of every board, whatever has been done to it. */

async function outlineOf(board: Board) {
  // A read measures what tabs have left stale.
  await board.listing()
  const rows = await board.sql('SELECT id, CAST(entry AS TEXT) AS entry FROM outline')
  return Object.fromEntries(rows.map(({ id, entry }) => [id, JSON.parse(String(entry))]))
}

/** The records that the journal gives when it is replayed. Each change must start from where the last one ended. */
async function replayed(board: Board) {
  const records = new Map()
  const rows = await board.sql(
    'SELECT record, CAST(before AS TEXT) AS before, CAST(after AS TEXT) AS after FROM journal_records ORDER BY entry',
  )
  for (const { record, before, after } of rows) {
    if (records.has(record)) expect(JSON.parse(String(before))).toEqual(records.get(record))
    records.set(record, JSON.parse(String(after)))
  }
  return Object.fromEntries([...records].filter(([, record]) => record))
}

export async function expectSound(board: Board) {
  const records = await board.records()
  const all = Object.values(records)
  const references = all.flatMap(({ parentId, fromId, toId }) => [parentId, fromId, toId]).filter(Boolean)
  expect(
    references.filter((id) => !records[id]),
    'references to nothing',
  ).toEqual([])

  // A tab would move an arrow that is not in the nearest container of its two shapes, as an edit of its own.
  const around = (id: string) => (records[id].parentId ? [id, ...around(records[id].parentId)] : [id])
  const ends = Map.groupBy(
    all.filter(({ typeName }) => typeName === 'binding'),
    ({ fromId }) => fromId,
  )
  const strays = [...ends].filter(([id, bindings]) => {
    const [one, other] = bindings.map(({ toId }) =>
      around(toId).filter((each) => each !== toId || records[each].type === 'frame'),
    )
    return (
      other && records[id].meta.routing && records[id].parentId !== one.find((each) => other.includes(each))
    )
  })
  expect(
    strays.map(([id]) => id),
    'arrows with the wrong parent',
  ).toEqual([])

  const born = { 'document:document': records['document:document'], 'page:page': records['page:page'] }
  expect({ ...born, ...(await replayed(board)) }, 'the journal replayed').toEqual(records)

  const copy = await board.duplicate()
  expect(await outlineOf(board), 'the stored outline').toEqual(await outlineOf(copy))
  const { shapes } = await (await board.read('getBoard')).json()
  expect(shapes, 'the count of shapes').toBe(all.filter(({ typeName }) => typeName === 'shape').length)
}
