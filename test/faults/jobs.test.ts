import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, afterEach, describe, expect, test } from 'vitest'
import { createClient } from '../../protocol/client.ts'
import { Board } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { json, person, refusal } from '../support/http.ts'
import { dataUrlOf, pngOf } from '../support/images.ts'
import { startHarness, wrappedIn } from '../support/server.ts'

const contents = readFileSync(join(import.meta.dirname, 'mortal-workspace.js'), 'utf8')
const server = await startHarness({ LOCAL_MODE: 'true' }, wrappedIn(contents))
afterAll(() => server.harness.close())

const pat = await person('Pat')
const call = createClient(server.origin, pat)
const { WORKSPACE, UPLOADS } = await server.harness.getWorker().getEnv()
const workspace = () => WORKSPACE.getByName('workspace')
afterEach(() => workspace().follow({}))

/** The result of some work under a plan of mortal-workspace.js, and the stages in which the workspace died. */
async function under(plan, work) {
  await workspace().follow(plan)
  const result = await work()
  const deaths: string[] = [...(await workspace().follow({}))]
  return { result, deaths, stages: [...new Set(deaths.map((death) => /"stage":"(\w+)/.exec(death)?.[1]))] }
}

const keysUnder = async (prefix: string) => (await UPLOADS.list({ prefix })).objects.map(({ key }) => key)
const titles = async () => (await call('listBoards', {})).boards.map(({ title }) => title)
const boardCalled = async (title: string) => new Board((await call('createBoard', { title })).id, pat, server)
const drawingOf = async (board: Board) =>
  JSON.parse(JSON.stringify(await board.records()).replaceAll(board.id, 'BOARD'))

const original = await boardCalled('Original')
const file = randomBytes(3_500_000)
const { id: upload } = await json(original.request('POST', '/uploads/files', file))
await original.draw({
  shapes: [
    { id: 'frame', type: 'frame', x: 0, y: -900, w: 600, h: 600 },
    { id: 'pic', type: 'image', src: dataUrlOf(pngOf(8, 8)), parent: 'frame' },
    ...Array.from({ length: 120 }, (_, i) => box(`b${i}`, 300 * i, 0)),
    // More than one chunk of rows.
    ...Array.from({ length: 25 }, (_, i) =>
      box(`t${i}`, 300 * i, 900, { link: `https://a.example/${'x'.repeat(1900)}` }),
    ),
  ],
  arrows: [{ id: 'link', from: 'b0', to: 'b99' }],
})
await original.call('takeSnapshot', { name: 'Then' })

/** Infinity is the end of the step. */
describe.each([1, 2, 3, 4, 5, 7, 10, 15, Infinity])(
  'a workspace that is killed in every step, before call %d',
  (at) => {
    test('still backs up and restores', async () => {
      const before = await drawingOf(original)
      const backup = await under({ at }, () => call('createBackup', {}))
      const { id, parts, bytes } = backup.result
      expect(backup.stages).toEqual(['write', 'tidy'])
      expect(backup.deaths.length).toBe(parts + 2)
      const blobs = await Promise.all(
        Array.from({ length: parts }, (_, part) => call('downloadBackup', { id, part })),
      )
      const archive = await new Blob(blobs).bytes()
      expect([parts > 2, archive.length]).toEqual([true, bytes])
      expect(String(gunzipSync(archive))).toMatch(/^{"part":"drawroom"[^]*{"part":"end"}\n$/)

      await original.draw({ remove: ['b1'] })
      await UPLOADS.delete(`boards/${original.id}/${upload}`)
      const stray = await boardCalled('Stray')
      await stray.request('POST', '/uploads', pngOf(2, 2))
      const restore = await under({ at }, () => call('restoreBackup', { id }))
      expect(restore.result).toMatchObject({ boards: 1, uploads: 2, replaced: { boards: 2 } })
      expect(restore.stages).toEqual(
        'settle pause check backUp loadBoards loadLibrary removeStrays resume'.split(' '),
      )
      expect([await titles(), await keysUnder(`boards/${stray.id}/`)]).toEqual([['Original'], []])
      expect(await drawingOf(original)).toEqual(before)
      expect(file.equals(await (await original.request('GET', `/uploads/${upload}`)).bytes())).toBe(true)
      expect((await original.draw({ shapes: [{ id: 'b2', text: `At ${at}` }] })).updated).toEqual(['b2'])
    })

    test('still copies and deletes', async () => {
      const copying = await under({ at }, () => original.duplicate())
      const copy = copying.result
      expect(copying.stages).toEqual(['create', 'fill', 'list', 'open'])
      expect(await drawingOf(copy)).toEqual(await drawingOf(original))
      expect([await titles(), await keysUnder(`boards/${copy.id}/`)]).toEqual([
        ['Original (copy)', 'Original'],
        [expect.any(String)],
      ])
      await copy.draw({ remove: ['b5'] })

      const deleting = await under({ at }, () => copy.call('deleteBoard'))
      expect(deleting).toMatchObject({ result: { deleted: copy.id }, stages: ['board', 'uploads'] })
      expect([await titles(), await keysUnder(`boards/${copy.id}/`)]).toEqual([['Original'], []])
      expect((await copy.send('getBoard')).status).toBe(404)
    })
  },
)

test('a copy shows its progress, is listed only when whole, and is of the board as it was at the start', async () => {
  const before = await drawingOf(original)
  await workspace().follow({ before: 'fillCopy', holds: 1 })
  const key = { 'idempotency-key': 'one copy' }
  const copying = [1, 2].map(() => json(original.send('duplicateBoard', {}, key)))
  await expect.poll(() => workspace().isHolding()).toBe(true)
  expect(await call('listJobs', {})).toEqual({
    jobs: [{ kind: 'copy', stage: 'Copying shapes', done: 0, total: 148 }],
  })
  expect(await createClient(server.origin, await person('Sam'))('listJobs', {})).toEqual({ jobs: [] })
  await original.draw({ shapes: [box('z', 0, 2000), { id: 't9', text: 'Later' }], remove: ['b99', 'frame'] })
  expect(await titles()).toEqual(['Original'])
  await workspace().release()

  const [first, second] = await Promise.all(copying)
  expect([second.id, await titles()]).toEqual([first.id, ['Original (copy)', 'Original']])
  expect(await drawingOf(new Board(first.id, pat, server))).toEqual(before)
  await call('deleteBoard', { board: first.id })
  await original.call('restoreSnapshot', { snapshot: 'Then' })
})

// The original's uploads take the first five reads.
test.each([5, 9])(
  'a board that is deleted during a backup, at read %d of an upload, is left out of it whole',
  async (holds) => {
    const doomed = await boardCalled('Doomed')
    await doomed.request('POST', '/uploads/files', randomBytes(5_000_000))
    await workspace().follow({ before: 'get', holds })
    const backingUp = call('createBackup', {})
    await expect.poll(() => workspace().isHolding()).toBe(true)
    await doomed.call('deleteBoard')
    await workspace().release()
    const { id, boards } = await backingUp
    expect(boards).toBe(1)
    expect(await call('restoreBackup', { id, check: true })).toMatchObject({ boards: 1, uploads: 2 })
  },
)

test('a copy that is killed at every try is given up, and leaves nothing', async () => {
  const keys = await keysUnder('boards/')
  const { result, deaths } = await under({ at: Infinity, always: '"fill"' }, () =>
    refusal(original.send('duplicateBoard')),
  )
  expect([result, deaths.length]).toMatchObject([
    { status: 503, detail: expect.stringContaining('given up') },
    5,
  ])
  expect([await titles(), await keysUnder('boards/')]).toEqual([['Original'], keys])
  expect((await new Board(/"board":"(\w+)/.exec(deaths[0])[1], pat, server).send('getBoard')).status).toBe(
    404,
  )
})

test('a restore that is killed at every try is given up, and the library is put back', async () => {
  await call('deleteBoard', { board: original.id })
  const board = await boardCalled('Small')
  const { id } = await call('createBackup', {})
  await board.draw({ shapes: [box('newer', 0, 0)] })
  await under({ at: Infinity, always: `"loadLibrary","archive":"${id}"` }, () =>
    expect(call('restoreBackup', { id })).rejects.toThrow('The library is as it was.'),
  )
  expect((await call('listBackups', {})).restore.outcome).toBe('undone')
  expect((await board.draw({ remove: ['newer'] })).removed).toEqual(['newer'])
})

test('an archive is not called damaged when R2 fails to read it once', async () => {
  const { id } = await call('createBackup', {})
  await workspace().follow({ before: 'get', fails: 0 })
  expect(await call('restoreBackup', { id, check: true })).toMatchObject({ boards: 1 })
})

test('a scheduled backup that ends during a restore leaves the archive that is being restored', async () => {
  const scheduled = async () =>
    (await call('listBackups', {})).backups.filter(({ reason }) => reason === 'scheduled')
  await call('scheduleBackups', { hours: 24, keep: 1 })
  await expect.poll(scheduled).toHaveLength(1)
  await expect.poll(() => call('listJobs', {})).toEqual({ jobs: [] })
  const [{ id }] = await scheduled()
  await workspace().follow({ before: 'put', holds: 0 })
  await call('scheduleBackups', { hours: 24 })
  await expect.poll(() => workspace().isHolding()).toBe(true)
  const restoring = call('restoreBackup', { id })
  await expect.poll(async () => (await call('listBackups', {})).restore.id).toBe(id)
  await workspace().release()
  expect(await restoring).toMatchObject({ boards: 1 })
  await call('scheduleBackups', { hours: 0 })
})

test('a scheduled backup that is killed at every try says so, and after three is left until the next is due', async () => {
  const parts = await keysUnder('backups/')
  const sql = async (query: string) =>
    (await server.harness.getWorker().getDurableObjectStorage('Workspace', { name: 'workspace' })).exec(query)
  const schedule = async () => (await call('listBackups', {})).schedule
  const hoursUntil = ({ next }) => Math.round((Date.parse(next) - Date.now()) / 3_600_000)
  await workspace().follow({ at: Infinity, always: '"write"' })
  // The reply may be lost with the workspace.
  await call('scheduleBackups', { hours: 24 }).catch(() => {})
  await expect.poll(schedule).toMatchObject({ error: expect.stringContaining('tried again within an hour') })
  expect(hoursUntil(await schedule())).toBe(1)

  await sql('UPDATE backup_plan SET due = 1, failures = 2')
  // The alarm fires when any job ends.
  await call('restoreBackup', { id: 'none', check: true }).catch(() => {})
  await expect
    .poll(schedule)
    .toMatchObject({ error: expect.stringContaining('3 times in a row, and is given up') })
  expect([hoursUntil(await schedule()), await keysUnder('backups/')]).toEqual([24, parts])
  expect(await workspace().follow({})).toHaveLength(10)
})
