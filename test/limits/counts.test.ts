import { afterAll, expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { model } from '../fairies/support.ts'
import { Board } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { agent, json, person, refusal, request, succeeded } from '../support/http.ts'
import { startHarness } from '../support/server.ts'
import { site } from '../support/site.ts'
import { serveTools } from '../support/tool-server.ts'
import { many, naming, past } from './support.ts'

// These fill the library, so they have one of their own.
const server = await startHarness({ LOCAL_MODE: 'true', OUTBOUND_ALLOW: site.origin, ...model.settingsFor() })
afterAll(() => server.harness.close())
const PAT = await person('Pat')

/** As a person sees it. */
async function boardWith(shapes: object[] = [box('a', 0, 0)]) {
  const board = new Board(
    (await json(request('POST', `${server.origin}/api/boards`))).id,
    agent('Ada'),
    server,
  )
  await board.draw({ shapes })
  return board.as(PAT)
}

const row = (count: number, fields = {}) => many(count, (i) => box(`s${i}`, 400 * i, 0, fields))
const toolsOf = (count: number) => serveTools(Object.fromEntries(many(count, (i) => [`t${i}`, () => '']))).url
const ada = (board: Board) => board.as(agent('Ada'))

/** By limit: a call that adds the nth of a thing, and the shapes that it needs. */
const COUNTS: Record<string, [add: (board: Board, n: number) => Promise<Response>, shapes?: object[]]> = {
  tasks: [(board) => board.send('createTask', { title: 'A task' })],
  openAsks: [(board) => ada(board).send('createAsk', { question: 'Which?' })],
  pins: [(board, n) => board.send('pin', { shapes: [`s${n}`] }), row(LIMITS.pins + 1)],
  snapshots: [(board, n) => board.send('takeSnapshot', { name: `Snapshot ${n}` })],
  tours: [(board, n) => board.send('setTour', { name: `Tour ${n}`, stops: [{ shapes: ['a'] }] })],
  fairies: [(board) => board.send('createFairy')],
  toolServers: [(board, n) => board.send('addToolServer', { name: `s${n}`, url: toolsOf(1) })],
  areas: [
    (board, n) => board.send('setArea', { frame: `s${n}`, note: 'Ours' }),
    row(LIMITS.areas + 1, { type: 'frame' }),
  ],
  openFlows: [
    (board, n) => board.send('runFlow', { shape: `s${n}`, to: 'Ada' }),
    row(LIMITS.openFlows + 1, { text: 'Do: think' }),
  ],
  shapeLinks: [
    (board, n) => board.send('relate', { shape: 's0', to: `${board.id}#s${n + 1}`, kind: 'evidence' }),
    row(LIMITS.shapeLinks + 2, { type: 'markdown', text: 'Plan' }),
  ],
  folders: [(board, n) => board.send('createFolder', { name: `Folder ${n}` })],
  pinnedBoards: [async () => (await boardWith()).send('fileBoard', { pinned: true })],
}

/** These take hundreds of calls to reach. */
const SLOW = process.env.ALL_LIMITS ? [] : ['tasks', 'folders', 'shapeLinks']

test.each(Object.entries(COUNTS).filter(([name]) => !SLOW.includes(name)))(
  '%s are taken up to the limit, and no further',
  async (name, [add, shapes]) => {
    const board = await boardWith(shapes)
    for (let n = 0; n < LIMITS[name]; n++) await (await succeeded(add(board, n))).arrayBuffer()
    expect(await refusal(add(board, LIMITS[name]))).toMatchObject({
      status: 413,
      detail: naming(LIMITS[name]),
    })
  },
)

test('kinds of relation are taken up to the limit, and no further', async () => {
  const board = await boardWith()
  const add = (n: number) => board.send('setKind', { name: `kind-${n}`, meaning: 'Some' })
  for (let n = (await board.call('listKinds')).kinds.length; n < LIMITS.relationKinds; n++) await json(add(n))
  expect(await refusal(add(0))).toMatchObject({ status: 413, detail: naming(LIMITS.relationKinds) })
})

test('past the limit the agent seen longest ago is forgotten', async () => {
  const board = await boardWith()
  for (let n = 0; n < LIMITS.agents; n++) await board.as(agent(`Agent ${n}`)).call('inbox')
  const names = (await board.call('listAgents')).agents.map(({ name }) => name)
  expect([names.length, names.includes('Ada')]).toEqual([LIMITS.agents, false])
})

const cards = (count: number, fields: (i: number) => object) => ({
  shapes: many(count, (i) => ({ id: `c${i}`, ...fields(i) })),
})

test.each(
  [
    ['remarkLength', 'pin', { shapes: ['a'], reason: past(LIMITS.remarkLength) }],
    ['linkedShapes', 'sendMessage', { text: 'See', shapes: many(LIMITS.linkedShapes + 1, () => 'a') }],
    ['personalityLength', 'createFairy', { personality: past(LIMITS.personalityLength) }],
    ['areaLength', 'setArea', { frame: 'a', note: past(LIMITS.areaLength) }],
    ['readmeLength', 'fileBoard', { readme: past(LIMITS.readmeLength) }],
    ['tourStops', 'setTour', { name: 'All', stops: many(LIMITS.tourStops + 1, () => ({ shapes: ['a'] })) }],
    ['serverTools', 'addToolServer', { name: 'many', url: toolsOf(LIMITS.serverTools + 1) }],
    ['keptBackups', 'scheduleBackups', { hours: 24, keep: LIMITS.keptBackups + 1 }, 400],
    ['graphNodes', 'browse', { limit: LIMITS.graphNodes + 1 }, 400],
    ['batchCards', 'draw', cards(LIMITS.batchCards + 1, () => ({ type: 'markdown', text: 'Plan' }))],
    [
      'batchSources',
      'draw',
      cards(LIMITS.batchSources + 1, (i) => ({
        type: 'file',
        title: 'a.bin',
        src: `data:application/octet-stream;base64,${btoa(`\0${i}`)}`,
      })),
    ],
    [
      'tableCells',
      'draw',
      cards(1, () => ({
        type: 'table',
        text: `${many(100, (i) => `c${i}`).join()}${'\n1'.repeat(LIMITS.tableCells / 100 + 1)}`,
      })),
    ],
  ].map(([limit, operation, input, status = 413]) => ({ limit, operation, input, status })),
)('a call past $limit is refused, with the limit', async ({ limit, operation, input, status }) => {
  const problem = await refusal((await boardWith()).send(operation, input))
  expect([problem.status, problem.detail.replaceAll(',', '')]).toEqual([status, naming(LIMITS[limit])])
})

test('a flow of too many blocks, or with too long an input, says which limit it met', async () => {
  const board = await boardWith([
    ...row(LIMITS.flowBlocks + 1, { text: 'Do: think' }),
    box('long', 0, 900, { text: past(LIMITS.flowInput) }),
    box('step', 0, -900, { text: 'Do: think' }),
  ])
  await board.draw({
    arrows: [
      ...many(LIMITS.flowBlocks, (i) => ({ from: `s${i}`, to: `s${i + 1}` })),
      { from: 'long', to: 'step' },
    ],
  })
  expect(await refusal(board.send('runFlow', { shape: 's0', to: 'Ada' }))).toMatchObject({
    status: 413,
    detail: naming(LIMITS.flowBlocks),
  })
  const { id } = await board.call('runFlow', { shape: 'step', to: 'Ada' })
  await expect
    .poll(async () => JSON.stringify(await board.call('getFlow', { id })))
    .toContain(`${LIMITS.flowInput} characters`)
})

/** By limit: its table, and a call that adds a row. */
const KEPT: Record<string, [table: string, add: (board: Board) => Promise<unknown>]> = {
  keptMessages: ['messages', (board) => ada(board).call('sendMessage', { to: 'people', text: 'Done' })],
  keptEvents: ['events', (board) => ada(board).call('report', { text: 'Tests pass' })],
  keptAsks: [
    'asks',
    async (board) =>
      ada(board).call('withdrawAsk', { id: (await ada(board).call('createAsk', { question: 'Which?' })).id }),
  ],
}

test.each(Object.entries(KEPT))('the oldest goes past %s', async (name, [table, add]) => {
  const board = await boardWith()
  const numbers = async () => (await board.sql(`SELECT n FROM ${table} ORDER BY n`)).map(({ n }) => n)
  await add(board)
  const last = (await numbers()).at(-1)
  // As if all but one of the rest had been made.
  await board.sql('UPDATE sqlite_sequence SET seq = ? WHERE name = ?', last + LIMITS[name] - 2, table)
  await add(board)
  expect(await numbers()).toContain(last)
  await add(board)
  expect(await numbers()).toEqual([last + LIMITS[name] - 1, last + LIMITS[name]])
})

test('an idempotency key is forgotten after its hours', async () => {
  const board = await boardWith()
  const add = async () =>
    (await json(board.send('createTask', { title: 'Once' }, { 'idempotency-key': 'k' }))).id
  const age = (hours: number) => board.sql('UPDATE replies SET at = ?', Date.now() - hours * 3_600_000)
  const first = await add()
  await age(LIMITS.keyHours - 1)
  expect(await add()).toBe(first)
  await age(LIMITS.keyHours)
  expect(await add()).not.toBe(first)
})
