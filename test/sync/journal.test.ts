import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { type Board, newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { expectSound } from '../support/soundness.ts'
import { openTab } from '../support/tab.ts'

const two = { shapes: [box('a', 0, 0), box('b', 400, 0)] }

const entriesOf = async (board: Board) =>
  (await board.sql('SELECT actor_name, operation FROM journal ORDER BY id')).map((row) =>
    Object.values(row).join(' '),
  )

test('a drag is one entry, from where it began to where it ended', async () => {
  const board = await newBoard(two)
  const tab = await openTab(board)
  for (let x = 1; x <= 30; x++) tab.store.put([{ ...tab.records()['shape:a'], x }])
  await tab.settled()
  expect(await board.clock()).toBe(31)
  expect(await entriesOf(board)).toEqual(['Ada draw', 'Pat sync'])
  expect(
    await board.sql(
      "SELECT CAST(before AS TEXT) ->> 'x' AS was, CAST(after AS TEXT) ->> 'x' AS now FROM journal_records WHERE entry = 2",
    ),
  ).toEqual([{ was: 0, now: 30 }])
  expect(await board.text({ since: 15 })).toContain('"Pat" changed (moved) a')
})

test("two tabs of one person each have their own drag, and a step leaves its record's row where it is", async () => {
  const board = await newBoard(two)
  const first = await openTab(board)
  const second = await openTab(board, { headers: first.headers })
  const rows = () => board.sql('SELECT rowid, id FROM documents')
  const before = await rows()
  for (let x = 1; x <= 3; x++) {
    first.store.put([{ ...first.records()['shape:a'], x }])
    second.store.put([{ ...second.records()['shape:b'], x }])
  }
  await Promise.all([first.settled(), second.settled()])
  expect(await entriesOf(board)).toEqual(['Ada draw', 'Pat sync', 'Pat sync'])
  expect(await rows()).toEqual(before)
  await expectSound(board)
})

test("another shape, or someone else's change in between, starts a new entry", async () => {
  const board = await newBoard(two)
  const tab = await openTab(board)
  const move = (id: string, x: number) => tab.push([{ ...tab.records()[`shape:${id}`], x }])
  await move('a', 1)
  await move('b', 401)
  await board.draw({ shapes: [{ id: 'b', text: 'B' }] })
  await tab.settled()
  await move('b', 402)
  expect(await entriesOf(board)).toEqual(['Ada draw', 'Pat sync', 'Pat sync', 'Ada draw', 'Pat sync'])
  await expectSound(board)
})

test.each([
  ['older than its days', `UPDATE journal SET at = at - ${LIMITS.journalDays + 1} * 86400000`, 99],
  ['past its length', 'SELECT 1', LIMITS.journalEntries + 99],
])('entries %s are pruned, and a read from before then says so', async (_name, ageing, lastEntry) => {
  const board = await newBoard(two, { remove: ['b'] })
  await board.sql(ageing)
  await board.sql("UPDATE sqlite_sequence SET seq = ? WHERE name = 'journal'", lastEntry)
  await board.draw({ shapes: [box('c', 0, 400)] })
  expect(await board.sql('SELECT record FROM journal_records')).toEqual([{ record: 'shape:c' }])
  expect(await entriesOf(board)).toEqual(['Ada draw'])
  expect(await board.text({ since: 1 })).toMatch(/does not reach clock 1[^]*\na 0,0/)
  expect(await board.text({ since: 2 })).toContain('"Ada" added c')
})
