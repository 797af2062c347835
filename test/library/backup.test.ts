import { randomBytes } from 'node:crypto'
import { gunzipSync, gzipSync } from 'node:zlib'
import { afterAll, expect, test } from 'vitest'
import { createClient } from '../../protocol/client.ts'
import { RESTORED } from '../../protocol/notices.ts'
import { PART_BYTES } from '../../protocol/operations/backups.ts'
import { model } from '../fairies/support.ts'
import { Board } from '../support/board.ts'
import { json, person, request } from '../support/http.ts'
import { dataUrlOf, pngOf } from '../support/images.ts'
import { startHarness } from '../support/server.ts'
import { openTab } from '../support/tab.ts'
import { boardWith, card, indexed } from './support.ts'

const secret = 'a secret of the new home'
const [local, hosted] = await Promise.all([
  startHarness({ LOCAL_MODE: 'true', ...model.settingsFor() }),
  startHarness({ OWNER_SECRET: secret, ...model.settingsFor() }),
])
afterAll(() => Promise.all([local, hosted].map(({ harness }) => harness.close())))
const signedIn = await request('POST', `${hosted.origin}/api/session`, { name: 'Owner', secret })
const owner = { cookie: signedIn.headers.getSetCookie()[0].split(';')[0] }
const [here, there] = [createClient(local.origin, await person('Pat')), createClient(hosted.origin, owner)]

async function archiveOf(call) {
  const { id, parts } = await call('createBackup', {})
  const blobs = await Promise.all(
    Array.from({ length: parts }, (_, part) => call('downloadBackup', { id, part })),
  )
  return Buffer.from(await new Blob(blobs).arrayBuffer())
}

async function restore(call, archive: Buffer) {
  const id = crypto.randomUUID()
  for (let at = 0; at <= archive.length; at += PART_BYTES)
    await call('uploadBackup', {
      id,
      part: at / PART_BYTES,
      file: new Blob([archive.subarray(at, at + PART_BYTES)]),
    })
  return call('restoreBackup', { id })
}

/** Every row of every table of an object, read without the backup's own code. */
async function rowsOf(server, kind: string, name: string) {
  const storage = await server.harness.getWorker().getDurableObjectStorage(kind, { name })
  const skipped = /^(_|cf_|search|\w+_search|backup_|grants|visits|wrong_secrets|jobs|last_restore)/
  const tables = (
    await storage.exec("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
  ).filter((table) => !skipped.test(table.name) && `${kind} ${table.name}` !== 'Workspace model_usage')
  const rows = {}
  for (const table of tables) {
    const columns = await storage.exec(
      `SELECT name FROM pragma_table_info('${table.name}') WHERE name != 'origin'`,
    )
    rows[table.name] = await storage.exec(
      `SELECT ${columns.map((column) => `quote("${column.name}") AS "${column.name}"`)} FROM ${table.name}`,
    )
  }
  return rows
}

const facts = await boardWith(
  'Facts',
  [
    card('load', 'Crème 数据'),
    card('long', 'word '.repeat(4000)),
    { id: 'pic', type: 'image', src: dataUrlOf(pngOf(8, 8)) },
  ],
  {},
  local,
)
const plan = await boardWith(
  'Plan',
  [card('size', 'From [[Facts#load]]'), { id: 'zone', type: 'frame' }],
  {},
  local,
)
const ids = [facts.id, plan.id]
const big = randomBytes(PART_BYTES + 1000)
const { id: upload } = await json(facts.request('POST', '/uploads/files', big))
let archive: Buffer

test('a backup moves everything from a local server to an empty hosted one', async () => {
  await plan.call('relate', { shape: 'size', to: 'Facts#load', kind: 'evidence' })
  await plan.call('createFolder', { name: 'Work', category: 'active' })
  await plan.call('fileBoard', { folder: 'Work', pinned: true, readme: 'The plan' })
  await plan.call('setTour', { name: 'Intro', stops: [{ shapes: ['size'] }] })
  await plan.call('deleteTask', await plan.call('createTask', { title: 'Gone' }).then(({ id }) => ({ id })))
  await plan.call('createAsk', { question: 'Ready?' })
  await plan.pat.call('addComment', { text: 'Too small? @Ada', shape: 'size' })
  await plan.pat.call('setArea', { frame: 'zone', note: 'Mind it' })
  await plan.pat.call('review', { shape: 'size', outcome: 'correct' })
  // More than one chunk of rows.
  for (let i = 0; i < 3; i++)
    await facts.draw({
      shapes: Array.from({ length: 10 }, (_, n) => ({
        id: `t${n}`,
        type: 'code',
        text: `${i}é`.repeat(3900),
        x: 900,
        y: 900 * n,
      })),
    })
  await facts.call('takeSnapshot', { name: 'Then' })
  const sent = model.script('Keeper', 'Noted.')
  await plan.pat.call('createFairy', { name: 'Keeper', abilities: ['say'] })
  await plan.pat.call('sendMessage', { to: 'Keeper', text: 'Remember plums' })
  await expect
    .poll(async () => (await rowsOf(local, 'Fairy', `${plan.id}/f1`)).turns?.length === 0 && sent.length)
    .toBe(1)
  for (const board of [facts, plan]) await indexed(board)
  const everything = (server) =>
    Promise.all([
      rowsOf(server, 'Workspace', 'workspace'),
      rowsOf(server, 'Fairy', `${plan.id}/f1`),
      ...ids.map((id) => rowsOf(server, 'Board', id)),
    ])

  archive = await archiveOf(here)
  const before = await everything(local)
  expect(await restore(there, archive)).toMatchObject({ boards: 2, uploads: 3, replaced: { boards: 0 } })
  await expect.poll(() => everything(hosted), { interval: 500 }).toEqual(before)

  const [newFacts, newPlan] = ids.map((id) => new Board(id, owner, hosted))
  expect(
    Buffer.from(await (await newFacts.request('GET', `/uploads/${upload}`)).arrayBuffer()).equals(big),
  ).toBe(true)
  expect(
    (await newFacts.export('svg', { ids: ['pic'] })).equals(await facts.export('svg', { ids: ['pic'] })),
  ).toBe(true)
  expect((await there('search', { q: 'creme 数据' })).results).toMatchObject([{ shape: 'load' }])
  expect((await newPlan.call('createTask', { title: 'Next' })).id).toBe('t2')
  await newFacts.call('undo', { change: await newFacts.clock() })
  expect((await newFacts.call('getCard', { id: 't0' })).text).toMatch(/^1é/)
  await newPlan.call('sendMessage', { to: 'Keeper', text: 'What was it?' })
  await expect.poll(() => JSON.stringify(sent[1])).toContain('Remember plums')
})

test('a damaged or newer archive is refused, and nothing changes', async () => {
  const text = gunzipSync(archive).toString()
  const changed = (from, to) => gzipSync(text.replace(from, to), { level: 1 })
  const flipped = Buffer.from(archive).fill(7, archive.length - 5000, archive.length - 4999 + 3)
  await there('createBoard', { title: 'Since' })
  // This has each board report now, and not between two looks.
  for (const [board, shape] of [
    [facts.id, 'load'],
    [plan.id, 'zone'],
  ])
    await there('unrelate', { board, shape })
  const state = async () => [
    await there('browse', {}),
    await there('shapes', { board: facts.id }),
    await there('listTasks', { board: plan.id }),
  ]
  const before = await state()
  for (const [bad, why] of [
    [Buffer.alloc(0), /damaged/],
    [gzipSync('{"hello": 1}\n'), /not from/],
    [archive.subarray(0, -3), /damaged/],
    [flipped, /damaged/],
    [changed('{"part":"end"}\n', ''), /cut short/],
    [changed('"format":1', '"format":2'), /newer Drawroom/],
    [changed(/(?<="part":"board".*"applied":)\d+/, '999'), /newer Drawroom/],
    [changed(/(?<="com.tldraw.shape.geo":)\d+/, '999'), /newer Drawroom/],
    [
      changed(/"table":"tours"(?![^]*"table":"tours")/, '"table":"x; DROP"'),
      /does not know. The library is as it was/,
    ],
  ]) {
    await expect(restore(there, bad)).rejects.toThrow(why)
    expect(await state()).toEqual(before)
  }
})

test('a restore keeps what it replaces, and tells the open tabs', async () => {
  const titles = async () => (await here('listBoards', {})).boards.map(({ title }) => title)
  const later = await boardWith('Later', [{ id: 'a' }], {}, local)
  const tab = await openTab(plan)
  const { replaced } = await restore(here, archive)
  expect([await titles(), (await later.send('getBoard')).status, (await tab.closed).reason]).toEqual([
    ['Plan', 'Facts'],
    404,
    RESTORED,
  ])
  await here('restoreBackup', { id: replaced.id })
  expect([await titles(), Object.keys(await later.shapes())]).toEqual([['Later', 'Plan', 'Facts'], ['a']])
})

/** A hosted board, and a small backup of the library as it then is. */
async function boardAndBackup() {
  for (const { id: board } of (await there('listBoards', {})).boards) await there('deleteBoard', { board })
  const board = new Board((await there('createBoard', { title: 'Kept' })).id, owner, hosted)
  await board.draw({ shapes: [{ id: 'old' }] })
  return { board, backup: (await there('createBackup', {})).id }
}

test('no write that is acknowledged during a restore is lost, and going back loses no link or token', async () => {
  const { board, backup } = await boardAndBackup()
  const later = new Board((await there('createBoard', { title: 'Later' })).id, owner, hosted)
  const { url } = await later.call('createLink', { role: 'editor' })
  const { token } = await there('createToken', { name: 'Bot', role: 'editor', board: later.id })
  const statuses = async () => [
    (await fetch(url, { redirect: 'manual' })).status,
    (await later.as({ authorization: `Bearer ${token}` }).send('scene')).status,
  ]

  let replaced
  const restoring = there('restoreBackup', { id: backup }).then((reply) => ({ replaced } = reply))
  const drawn = []
  for (let n = 0; !replaced; n++) {
    const response = await board.send('draw', { shapes: [{ id: `s${n}`, x: 300 * n, y: 300 }] })
    const { code, created } = await response.json()
    expect(code ?? 'drawn').toMatch(/drawn|restoring/)
    drawn.push(...(created ?? []))
  }
  await restoring
  const after = Object.keys(await board.shapes())
  expect(await statuses()).toEqual([401, 401])
  await there('restoreBackup', { id: replaced.id })
  expect([...after, ...Object.keys(await board.shapes())]).toEqual(expect.arrayContaining(drawn))
  expect(await statuses()).toEqual([302, 200])
})

test('a restore that was cut off in an earlier version holds writes off, and is then undone by itself', async () => {
  const { board, backup } = await boardAndBackup()
  await board.draw({ shapes: [{ id: 'newer' }] })
  await there('restoreBackup', { id: backup })
  const tab = await openTab(board, { headers: owner })
  const worker = hosted.harness.getWorker()
  const workspace = await worker.getDurableObjectStorage('Workspace', { name: 'workspace' })
  await (await worker.getEnv()).BOARDS.getByName(board.id).pause()

  expect([(await board.refuses({ remove: ['old'] })).code, await board.text()]).toEqual([
    'restoring',
    expect.stringContaining('old'),
  ])
  tab.store.remove(['shape:old'])
  expect([(await tab.closed).code, tab.notices]).toMatchObject([1013, [{ type: 'paused' }]])

  // As the workspace finds it when the server has died with the boards replaced.
  await workspace.exec('INSERT INTO restore_boards (id) VALUES (?)', board.id)
  await workspace.exec('UPDATE last_restore SET outcome = NULL, is_running = 1')
  for (const statement of [
    'DROP TABLE jobs',
    'ALTER TABLE restore_boards DROP COLUMN archive',
    'ALTER TABLE backup_plan DROP COLUMN failures',
    'DELETE FROM migrations WHERE number >= 9',
  ])
    await workspace.exec(statement)
  await worker.evictDurableObject('Workspace', { name: 'workspace' })
  await expect.poll(async () => (await there('listBackups', {})).restore.outcome).toBe('undone')
  expect(Object.keys(await board.shapes())).toEqual(['old', 'newer'])
  expect((await board.draw({ remove: ['old'] })).removed).toEqual(['old'])
})

test('scheduled backups go to the bucket, and only the newest are kept', async () => {
  const listed = async () => (await there('listBackups', {})).backups
  const others = await listed()
  const made = []
  for (let i = 0; i < 3; i++) {
    await there('scheduleBackups', { hours: 24, keep: 2 })
    await expect
      .poll(async () => Date.parse((await there('listBackups', {})).schedule.next) - Date.now(), {
        interval: 200,
      })
      .toBeGreaterThan(23 * 3_600_000)
    made.unshift((await listed())[0])
  }
  expect(await listed()).toEqual([...made.slice(0, 2), ...others])
  expect(await there('restoreBackup', { id: made[0].id, check: true })).toMatchObject({ boards: 1 })
})
