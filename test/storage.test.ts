import { expect, test } from 'vitest'
import { LIMITS } from '../protocol/limits.ts'
import { hashOf } from '../protocol/uploads.ts'
import { type Board, newBoard } from './support/board.ts'
import { json, person } from './support/http.ts'
import { dataUrlOf, pngOf } from './support/images.ts'
import { harness } from './support/server.ts'

const { UPLOADS } = await harness.getWorker().getEnv()
const LONG = Array.from({ length: 400 }, (_, n) => `Line ${n}: ${crypto.randomUUID()} 数据 😀`).join('\n')
const card = (text: string) => ({ id: 'doc', type: 'code', text, x: 0, y: 900 })
const image = (id: string, size: number) => ({ id, src: dataUrlOf(pngOf(size, size)), x: 300 * size, y: 0 })
const change = (board: Board, n: number) =>
  board.draw({ shapes: [{ id: 'doc', edit: { old: `Line ${n}:`, new: `Line ${n};` } }] })
const textOn = async (board: Board) => (await board.call('getCard', { id: 'doc' })).text

async function storedFor(board: Board) {
  const prefix = `boards/${board.id}/`
  return (await UPLOADS.list({ prefix })).objects.map(({ key }) => key.slice(prefix.length)).toSorted()
}

/** Runs the collector now, as if what it has found unused had been so for this many more days. */
async function collect(board: Board, days = 0) {
  await board.sql('UPDATE unused_uploads SET since = since - ?', days * 86_400_000)
  await board.sql("INSERT OR IGNORE INTO jobs VALUES ('uploads', 1)")
  await board.hastenJobs('uploads')
  await expect
    .poll(() => board.sql("SELECT 1 FROM jobs WHERE name = 'uploads' AND due < ?", Date.now() + 60_000))
    .toEqual([])
}

const forgetHistory = (board: Board) => board.sql('DELETE FROM journal_records')

test("a long card's edits cost their own size, and every version can be reached", async () => {
  const board = await newBoard({ shapes: [card(LONG)] })
  const used = async () =>
    (
      await board.sql(`SELECT (SELECT total(length(before)) + total(length(after)) FROM journal_records)
        + (SELECT total(length(state)) FROM journal_bases) + (SELECT total(length(changes)) FROM text_revisions) AS bytes`)
    )[0].bytes
  const [bytes, versions] = [await used(), [LONG]]
  for (const n of [0, 399, 7, 200, 90]) {
    await change(board, n)
    versions.push(versions.at(-1).replace(`Line ${n}:`, `Line ${n};`))
    if (n === 7) await board.call('takeSnapshot', { name: 'Third' })
  }
  expect((await used()) - bytes).toBeLessThan(5 * 600)
  expect(await storedFor(board)).toEqual([await hashOf(LONG)])

  await board.evict()
  const download = async (text, headers?) =>
    (await board.request('GET', `/uploads/${await hashOf(text)}`, undefined, headers)).text()
  for (const text of versions) expect(await download(text)).toBe(text)
  expect(await download(versions[2], { range: 'bytes=5-7' })).toBe('0; ')
  await board.call('undo', { change: await board.clock() })
  expect(await textOn(board)).toBe(versions[4])
  await board.call('restoreSnapshot', { snapshot: 'Third' })
  expect(await textOn(board)).toBe(versions[3])

  // A tab that was offline since the first edit.
  const base = { text: '', whole: await hashOf(versions[1]) }
  const late = {
    id: 'doc',
    part: 'text',
    base,
    changes: [{ from: 0, to: 0, insert: 'Late ' }],
    typist: 'a',
    edit: 0,
  }
  await board.as(await person('Pat')).call('editCard', late)
  await board.draw({ shapes: [card(LONG)] })
  await board.evict()
  expect([await textOn(board), await download(`Late ${versions[3]}`)]).toEqual([LONG, `Late ${versions[3]}`])
})

test('a copy takes only the uploads that it shows', async () => {
  const board = await newBoard({ shapes: [card(LONG), image('kept', 1), image('removed', 2)] })
  await change(board, 300)
  await board.draw({ remove: ['removed'] })
  const [copy, text] = [await board.duplicate(), await textOn(board)]
  await board.call('deleteBoard')
  expect(await storedFor(copy)).toEqual([await hashOf(text), await hashOf(pngOf(1, 1))].toSorted())
  expect(await textOn(copy)).toBe(text)
})

test('an upload is collected a month after the last shape, journal entry or snapshot that refers to it', async () => {
  const [shown, inSnapshot, inJournal, unused, sentAgain, placedLate, linked] = await Promise.all(
    [1, 2, 3, 4, 5, 6, 7].map((size) => hashOf(pngOf(size, size))),
  )
  const board = await newBoard({ shapes: [image('shown', 1), image('snapped', 2)] })
  const upload = (size: number) => json(board.request('POST', '/uploads', pngOf(size, size)))
  await board.call('takeSnapshot', { name: 'Then' })
  await board.draw({ remove: ['snapped'], shapes: [image('removed', 3)] })
  await forgetHistory(board)
  await board.draw({ remove: ['removed'] })
  const [, , late, link] = await Promise.all([4, 5, 6, 7].map(upload))
  await UPLOADS.put(`boards/${board.id}/${unused}.small`, 'derived')
  const text = `${LONG}\n${link.src}`
  await board.draw({ shapes: [card(text)] })
  const all = await storedFor(board)

  await collect(board)
  await collect(board, LIMITS.journalDays - 1)
  expect(await storedFor(board)).toEqual(all)
  await upload(5)
  await board.draw({ shapes: [{ id: 'late', src: late.src, x: 0, y: 400 }] })
  await collect(board, 2)
  const live = [shown, placedLate, linked, await hashOf(text)]
  expect(await storedFor(board)).toEqual([...live, inSnapshot, inJournal, sentAgain].toSorted())

  await forgetHistory(board)
  await board.call('deleteSnapshot', { snapshot: 'Then' })
  await collect(board)
  await collect(board, LIMITS.journalDays)
  expect(await storedFor(board)).toEqual(live.toSorted())
})

test("an upload stays while a snapshot's long text has its address", async () => {
  const board = await newBoard()
  const { src } = await json(board.request('POST', '/uploads', pngOf(1, 1)))
  await board.draw({ shapes: [card(`${LONG}\n${src}`)] })
  await board.call('takeSnapshot', { name: 'Then' })
  await board.draw({ remove: ['doc'] })
  await collect(board)
  await collect(board, LIMITS.journalDays)
  expect(await storedFor(board)).toContain(await hashOf(pngOf(1, 1)))
})

test('a text stays while a later version builds on it, and goes with the last', async () => {
  const board = await newBoard({ shapes: [card(LONG)] })
  for (const n of [1, 2]) await change(board, n)
  const text = await textOn(board)
  async function age() {
    await forgetHistory(board)
    await collect(board)
    await collect(board, LIMITS.journalDays)
  }
  await age()
  await board.evict()
  expect(await textOn(board)).toBe(text)

  await board.draw({ remove: ['doc'] })
  await collect(board)
  await collect(board, LIMITS.journalDays)
  await board.call('undo', { change: await board.clock() })
  expect(await textOn(board)).toBe(text)

  await board.draw({ remove: ['doc'] })
  await age()
  const rows = await board.sql('SELECT id FROM text_revisions UNION ALL SELECT n FROM journal_bases')
  expect([await storedFor(board), rows]).toEqual([[], []])
})
