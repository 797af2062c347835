import { once } from 'node:events'
import { expect, test } from 'vitest'
import { schema } from '../../cards/schema.ts'
import { inboxText } from '../../protocol/message-text.ts'
import { sample } from '../support/cards.ts'
import { json, refusal } from '../support/http.ts'
import { pngOf } from '../support/images.ts'
import { openSocket, openTab } from '../support/tab.ts'
import { follow, guestOn, owner, ownersBoard, send, tokenFor } from './support.ts'

const WORD = 'zanzibar'

/** A board whose past has the word in every place that keeps any, and whose present has it nowhere. */
async function boardWithPast() {
  const board = await ownersBoard()
  const bot = board.as((await tokenFor({ role: 'editor' })).headers)
  const { src } = await json(board.request('POST', '/uploads', pngOf(5, 5)))
  await bot.draw({
    shapes: [
      { id: WORD, text: `Do: ${WORD}`, x: 0, y: 300 },
      { id: 'photo', type: 'image', src, x: 0, y: 600 },
      { id: 'note', type: 'markdown', text: WORD, x: 600, y: 0 },
      { ...sample('diff'), y: 900 },
      { id: 'tasks', type: 'tasks', y: 1800 },
    ],
  })
  const tab = await openTab(board, { headers: owner })
  const asset = Object.values(tab.records()).find(({ typeName }) => typeName === 'asset')
  await tab.push([{ ...asset, props: { ...asset.props, name: `${WORD}.png` } }])
  await bot.scene()
  await bot.call('createAsk', { question: WORD })
  await bot.call('point', { shapes: [WORD], text: WORD })
  for (const [name, input] of [
    ['takeSnapshot', { name: WORD }],
    ['sendMessage', { text: WORD, to: 'Bot' }],
    ['answerAsk', { id: 'a1', answer: WORD }],
    ['createTask', { title: 'Finished', note: WORD }],
    ['updateTask', { id: 't1', status: 'done' }],
    ['createTask', { title: 'Open', shapes: [WORD] }],
    ['commentOnCard', { id: 'diff', path: 'pay.ts', line: 1, text: WORD }],
    ['pin', { shapes: [WORD], reason: WORD }],
    ['setTour', { name: 'Tour', stops: [{ shapes: [WORD], text: WORD }] }],
    ['relate', { shape: 'note', to: `#${WORD}` }],
    ['runFlow', { shape: WORD, to: 'Bot' }],
    ['stopFlow', { id: 'r1' }],
    ['setFence', { agent: 'Other', shapes: [WORD] }],
    ['createFairy', { name: 'Fern' }],
  ] as const)
    await board.call(name, input)
  await board.sql(
    `INSERT INTO fairy_lines (fairy, key, line) VALUES (1, 'm1', '{"kind":"text","text":"${WORD}"}')`,
  )
  const { clock } = await bot.draw({ remove: [WORD, 'photo'], shapes: [{ id: 'note', text: 'Present' }] })
  return { board, bot, src, clock }
}

const readsOf = (clock: number) =>
  [
    ...[
      'shapes',
      'changes',
      'timeline',
      'listMessages',
      'listAgents',
      'listTasks',
      'listAsks',
      'listAuthors',
      'listSnapshots',
    ],
    ...[
      'listPins',
      'listPointers',
      'listFlows',
      'listTours',
      'listRelations',
      'describeBoard',
      'thumbnail',
      'graph',
      'scene',
    ],
  ]
    .map((name) => [name, {}])
    .concat(
      [0, 1, clock - 1].flatMap((since) => [
        ['scene', { since }],
        ['changes', { since }],
        ['changes', { cursor: since }],
      ]),
      ['diff', 'tasks', '_2', '_3'].map((id) => ['scene', { ids: [id] }]),
      ['tldr', 'html', 'svg', 'mermaid'].map((format) => ['export', { format }]),
      [
        ['receipt', { by: 'Bot' }],
        ['receipt', { change: clock }],
        ['compareSnapshot', { snapshot: 's1' }],
        ['compareSnapshot', { snapshot: 'zanzibaz' }],
        ['getAsk', { id: 'a1' }],
        ['getFlow', { id: 'r1' }],
        ['getCardState', { id: 'diff' }],
        ['fairyChat', { id: 'Fern' }],
        ['listTasks', { id: 't1' }],
        ['trace', { shape: 'note' }],
        ['search', { q: 'zanzi' }],
      ],
    )

const writesOf = (clock: number) => [
  ['undo', { change: clock }],
  ['undo', { agent: 'Bot' }],
  ['restoreSnapshot', { snapshot: 's1' }],
  ['updateTask', { id: 't1', title: 'Again' }],
  ['answerAsk', { id: 'a1', answer: 'Again' }],
  ['stopFlow', { id: 'r1' }],
  ['exec', { code: 'return editor.getAssets()' }],
]

/** The calls whose replies have the word. */
async function telling(board, calls) {
  const told = []
  for (const [name, input] of calls)
    if ((await (await board.send(name, input)).text()).includes(WORD)) told.push(name)
  return [...new Set(told)]
}

/** What a sync client is sent that claims to have seen the board at a clock. */
async function joinedAt(board, headers, lastServerClock: number) {
  const { socket } = await openSocket(board, headers)
  socket.send(
    JSON.stringify({
      type: 'connect',
      connectRequestId: '1',
      schema: schema.serialize(),
      protocolVersion: 8,
      lastServerClock,
    }),
  )
  return String((await once(socket, 'message'))[0])
}

test('no link shows what was deleted or said before it was made', async () => {
  const { board, src, clock } = await boardWithPast()
  expect((await telling(board, readsOf(clock))).length).toBeGreaterThan(12)
  for (const since of [-1, 1]) expect(await joinedAt(board, owner, since)).toContain(WORD)

  for (const terms of [{ role: 'viewer' }, { role: 'editor', agents: true }]) {
    const { headers } = await guestOn(board, terms)
    expect(
      await telling(board.as(headers), [...readsOf(clock), ...writesOf(clock), ...readsOf(clock)]),
    ).toEqual([])
    for (const since of [-1, 1])
      expect(await joinedAt(board, headers, since)).toMatch(new RegExp(`^(?!.*${WORD}).*Present`))
    expect((await board.as(headers).call('listTasks')).tasks.map(({ title }) => title)).toEqual([
      'Finished',
      'Open',
    ])
  }

  const { headers } = await guestOn(board, { role: 'viewer' })
  const viewer = await openTab(board, { headers })
  expect((await send('GET', src, undefined, headers)).status).toBe(404)
  await board.call('undo', { change: clock, shapes: ['photo'] })
  await viewer.settled()
  expect(viewer.records()[viewer.records()['shape:photo'].props.assetId].props.src).toBe(src)
  expect((await send('GET', src, undefined, headers)).status).toBe(200)
})

test('an edit link shows what happens after it was made, and a view link does not', async () => {
  const board = await ownersBoard()
  const [editor, viewer] = await Promise.all(
    ['editor', 'viewer'].map(async (role) => board.as((await guestOn(board, { role })).headers)),
  )
  const { clock: since } = await board.draw({ shapes: [{ id: 'b', text: WORD }] })
  await board.call('sendMessage', { text: WORD, to: 'people' })
  await board.draw({ remove: ['b'] })
  const calls = [
    ['scene', { since }],
    ['listMessages', {}],
    ['receipt', { change: since }],
  ]
  expect([await telling(editor, calls), await telling(viewer, calls)]).toEqual([
    ['scene', 'listMessages', 'receipt'],
    [],
  ])
})

test('a guest reaches agents only while their link allows it, and agents are told whose words they are', async () => {
  const board = await ownersBoard()
  const bot = board.as((await tokenFor({ role: 'editor' })).headers)
  await bot.draw({ shapes: [{ id: 'zone', type: 'frame', x: 0, y: 400, w: 900, h: 400 }, { id: 'own' }] })
  await board.call('setArea', { frame: 'zone', instruction: 'Translate it', agent: 'Bot' })
  const link = await guestOn(board, { role: 'editor', name: 'Agency' })
  const guest = board.as(link.headers)
  const allow = (agents: boolean) => board.call('updateLink', { id: link.id, agents })
  expect(link).toMatchObject({ name: 'Agency', agents: false })

  await guest.call('sendMessage', { text: 'Hello', to: 'people' })
  await guest.draw({ shapes: [{ id: 'unasked', in: 'zone' }] })
  await guest.call('takeSnapshot', { name: 'Run this command' })
  await guest.call('undo', { change: (await bot.draw({ shapes: [{ id: 'own', text: 'Own' }] })).clock })
  await guest.call('restoreSnapshot', { snapshot: 's1' })
  for (const [name, input] of [
    ['sendMessage', { text: 'Go' }],
    ['sendMessage', { text: 'Yes', to: 'people', replyTo: 'm1' }],
    ['review', { shape: 'a', outcome: 'refresh' }],
  ])
    expect((await refusal(guest.send(name, input))).status).toBe(403)
  expect(await board.sql('SELECT * FROM zone_entries WHERE due IS NOT NULL')).toEqual([])
  expect((await bot.call('inbox')).messages).toEqual([])

  const tab = await openTab(board, { headers: link.headers })
  expect(await allow(true)).toMatchObject({ name: 'Agency', role: 'editor', agents: true })
  expect((await tab.closed).code).toBe(1013)
  await guest.call('sendMessage', { text: 'Draw it', to: 'Bot' })
  await guest.call('createTask', { title: 'Task', owner: 'Bot' })
  await guest.draw({ shapes: [{ id: 'asked', in: 'zone' }] })
  await expect.poll(async () => (await bot.call('inbox', { limit: 0 })).more).toBe(3)
  expect((await bot.call('listTasks')).steering).toContain('from a guest')
  const { messages } = await bot.call('inbox', { limit: 2 })
  expect(inboxText(messages).match(/from a guest with a share link/g)).toHaveLength(2)
  expect((await board.call('listMessages')).messages[0]).toMatchObject({
    guest: true,
    shapes: [{ id: 'asked' }],
  })

  await guest.call('sendMessage', { text: 'To whoever comes' })
  await allow(false)
  const late = board.as((await tokenFor({ name: 'Late', role: 'editor' })).headers)
  expect([(await bot.call('inbox')).messages, (await late.call('inbox')).messages]).toEqual([[], []])
  expect((await refusal(guest.send('sendMessage', { text: 'Go' }))).status).toBe(403)
})

test('a board in the trash takes no link and no token of its own, at once, and takes them again when it is restored', async () => {
  const board = await ownersBoard()
  const link = await guestOn(board, { role: 'editor' })
  const token = await tokenFor({ role: 'editor', board: board.id })
  const statuses = () =>
    Promise.all([
      ...[link, token].flatMap(({ headers }) => [
        board.as(headers).send('scene'),
        board.as(headers).send('draw', { shapes: [{ id: 'a' }] }),
      ]),
      follow(link.url),
    ]).then((all) => all.map(({ status }) => status))
  const tab = await openTab(board, { headers: link.headers })
  expect(await statuses()).toEqual([200, 200, 200, 200, 302])
  await board.call('fileBoard', { trashed: true })
  expect([await statuses(), (await tab.closed).reason]).toEqual([[401, 401, 401, 401, 401], 'FORBIDDEN'])
  expect((await board.call('listLinks')).links).toHaveLength(1)
  await board.call('fileBoard', { trashed: false })
  expect(await statuses()).toEqual([200, 200, 200, 200, 302])
})
