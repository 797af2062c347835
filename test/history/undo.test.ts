import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { type Board, newBoard } from '../support/board.ts'
import { ARCHITECTURE } from '../support/fixtures.ts'
import { box, placeOf } from '../support/geometry.ts'
import { refusal } from '../support/http.ts'
import { pngOf } from '../support/images.ts'
import { connect } from '../support/mcp.ts'
import { shapeRecord } from '../support/records.ts'
import { expectSound } from '../support/soundness.ts'
import { openTab } from '../support/tab.ts'
import { stage, texts } from '../steering/support.ts'

const idsOf = async (board: Board) =>
  Object.keys({ ...(await board.shapes()), ...(await board.arrows()) }).toSorted()
const frame = (id: string, more = {}) => ({ id, type: 'frame', x: 0, y: 400, w: 600, h: 300, ...more })

test("two agents and a person edit; undoing one agent takes only that agent's work", async () => {
  const { ada, bo, pat } = await stage()
  const tab = await openTab(pat, { headers: pat.headers })
  await tab.push([shapeRecord('note', { id: 'shape:idea', text: 'Idea', y: 900 })])
  await bo.draw({ shapes: [box('c', 0, 300), box('d', 400, 300)], arrows: [{ from: 'c', to: 'd' }] })
  await bo.draw({ shapes: [{ id: 'a', text: 'Bo', color: 'red' }], remove: ['idea'], as: 'tidier' })
  await ada.draw({ shapes: [{ id: 'a', color: 'green' }, box('e', 800, 0)] })
  await tab.settled()
  await tab.push([{ ...tab.records()['shape:d'], x: 450 }])

  const { undone, left } = await pat.call('undo', { agent: 'Bo' })
  expect(Object.fromEntries(undone.map(({ id, how }) => [id, how]))).toEqual({
    a: 'reverted',
    idea: 'restored',
    c: 'removed',
    'c>d': 'removed',
  })
  expect(left).toEqual([
    { id: 'a', why: '"Ada" changed its color later' },
    { id: 'd', why: '"Pat" changed it later' },
  ])
  expect(await idsOf(ada)).toEqual(['a', 'b', 'd', 'e', 'idea'])
  expect(await ada.shapes()).toMatchObject({
    a: { text: '', color: 'green' },
    d: { x: 450 },
    idea: { text: 'Idea', madeBy: 'Pat' },
  })
  expect(texts(await bo.call('inbox'))).toEqual([
    expect.stringMatching(/^"Pat" undid your work: .*restored idea/),
  ])
  expect(texts(await ada.call('inbox'))).toEqual([])
  await tab.settled()
  expect(tab.records()).toEqual(await ada.records())
  await expectSound(ada)
})

test('each change of the reference job goes back exactly, and comes again when its undo is undone', async () => {
  const board = await newBoard()
  const states = [await board.records()]
  const clocks: number[] = []
  for (const input of [ARCHITECTURE.draw, ARCHITECTURE.revise]) {
    clocks.push((await board.draw(input)).clock)
    states.push(await board.records())
  }
  const { change, left } = await board.call('undo', { change: clocks[1] })
  expect(left).toEqual([])
  expect(await board.records()).toEqual(states[1])
  await board.call('undo', { change })
  expect(await board.records()).toEqual(states[2])
  await board.call('undo', { agent: 'Ada' })
  expect(await board.records()).toEqual(states[0])
  await expectSound(board)
})

test('undoing twice changes nothing more, and tells the agent once', async () => {
  const { ada, pat } = await stage({ shapes: [{ id: 'a', text: 'One' }] }, { remove: ['b'] })
  await pat.call('undo', { agent: 'ada' })
  const clock = await ada.clock()
  for (const input of [{ agent: 'Ada' }, { change: 1 }, { change: 3 }]) {
    expect(await pat.call('undo', input)).toEqual({
      clock,
      undone: [],
      left: [],
      notes: ['Nothing of it is left to undo.'],
    })
  }
  expect(await idsOf(ada)).toEqual([])
  expect(texts(await ada.call('inbox'))).toHaveLength(1)
})

test("a shape stays while it holds another's shape or arrow, and so does its page", async () => {
  const { ada, bo, pat } = await stage()
  await bo.draw({
    page: 'Plan',
    shapes: [frame('zone'), box('p', 20, 450, { in: 'zone' }), box('q', 900, 0), box('r', 900, 900)],
  })
  await ada.draw({ shapes: [box('mine', 300, 450, { in: 'zone' })], arrows: [{ from: 'mine', to: 'q' }] })
  const { left } = await pat.call('undo', { agent: 'Bo' })
  expect(Object.fromEntries(left.map(({ id, why }) => [id, why]))).toEqual({
    zone: 'it holds mine',
    q: 'the arrow mine>q is attached to it',
    'page "Plan"': expect.stringMatching(/^it holds /),
  })
  expect(await idsOf(ada)).toEqual(['a', 'b', 'mine', 'mine>q', 'q', 'zone'])
  await expectSound(ada)

  await pat.call('undo', { agent: 'Ada' })
  expect((await pat.call('undo', { agent: 'Bo' })).left).toEqual([])
  expect(await ada.listing()).toMatchObject({ shapes: [], pages: [{ id: 'page:page' }] })
})

test('a shape comes back in place though its frame has gone, but not an arrow whose end has', async () => {
  const { ada, bo, pat } = await stage({
    shapes: [frame('zone'), box('p', 40, 450, { in: 'zone' })],
    arrows: [
      { from: 'p', to: 'a' },
      { from: 'p', to: 'b' },
    ],
  })
  const { clock } = await bo.draw({ remove: ['p'] })
  await ada.draw({ remove: ['zone', 'b'] })
  expect((await pat.call('undo', { change: clock })).left).toEqual([
    { id: 'p>b', why: 'b, at its end, has been removed' },
  ])
  expect(await idsOf(ada)).toEqual(['a', 'p', 'p>a'])
  expect(placeOf((await ada.shapes()).p)).toEqual([40, 450, 100, 60])
  await expectSound(ada)
})

test('a text that was changed again keeps the size that it needs', async () => {
  const { ada, bo, pat } = await stage()
  await bo.draw({ shapes: [{ id: 'a', text: 'Payment gateway', color: 'red' }] })
  await ada.draw({ shapes: [{ id: 'a', text: 'Payment gatewax' }] })
  const { w, h } = (await ada.shapes()).a
  expect((await pat.call('undo', { agent: 'Bo' })).left).toEqual([
    { id: 'a', why: '"Ada" changed its text later' },
  ])
  expect((await ada.shapes()).a).toMatchObject({ text: 'Payment gatewax', color: 'black', w, h })
})

test('a frame does not shrink from under a shape that was put in it later', async () => {
  const { ada, bo, pat } = await stage({ shapes: [frame('zone')] })
  await bo.draw({ shapes: [{ id: 'zone', w: 1200 }] })
  await ada.draw({ shapes: [box('p', 900, 450, { in: 'zone' })] })
  expect((await pat.call('undo', { agent: 'Bo' })).left).toEqual([
    { id: 'zone', why: 'p would no longer fit in it' },
  ])
  expect((await ada.shapes()).zone.w).toBe(1200)
})

test('what was removed or made again later is left, with the reason', async () => {
  const { ada, bo, pat } = await stage()
  await bo.draw({ shapes: [{ id: 'a', text: 'Bo' }], remove: ['b'] })
  await ada.draw({ shapes: [box('b', 0, 500)], remove: ['a'] })
  const { left, change } = await pat.call('undo', { agent: 'Bo' })
  expect(left.map(({ id, why }) => `${id}: ${why}`).toSorted()).toEqual([
    'a: "Ada" removed it later',
    'b: "Ada" made it again',
  ])
  expect(change).toBeUndefined()
})

test('one shape goes with its own arrows, and comes back with them', async () => {
  const { ada, pat } = await stage({
    shapes: [box('c', 0, 300)],
    arrows: [
      { from: 'a', to: 'c' },
      { from: 'a', to: 'b' },
    ],
  })
  const whole = await ada.records()
  const { change } = await pat.call('undo', { agent: 'Ada', shapes: ['c'] })
  expect(await idsOf(ada)).toEqual(['a', 'a>b', 'b'])
  await pat.call('undo', { change, shapes: ['c'] })
  expect(await ada.records()).toEqual(whole)
})

test('an image comes back with its asset', async () => {
  const { ada, bo, pat } = await stage({
    shapes: [
      {
        id: 'logo',
        type: 'image',
        src: `data:image/png;base64,${Buffer.from(pngOf(4, 4)).toString('base64')}`,
      },
    ],
  })
  const whole = await ada.records()
  const { clock } = await bo.draw({ remove: ['logo'] })
  const tab = await openTab(pat, { headers: pat.headers })
  await tab.push([], [whole['shape:logo'].props.assetId])
  await pat.call('undo', { change: clock })
  expect(await ada.records()).toEqual(whole)
})

test("an agent may undo its own and its workers' work, and no other", async () => {
  const { ada, bo, pat } = await stage()
  const worker = await ada.draw({ shapes: [box('c', 0, 300)], as: 'w' })
  const persons = await pat.draw({ shapes: [box('d', 0, 600)] })
  for (const [caller, input] of [
    [bo, { agent: 'Ada' }],
    [bo, { change: worker.clock }],
    [ada, { change: persons.clock }],
    [ada, { agent: 'Ada', as: 'w' }],
    [ada, { change: 1, as: 'w' }],
  ] as const)
    expect(await refusal(caller.send('undo', input))).toMatchObject({ status: 403, code: 'forbidden' })
  await ada.call('undo', { agent: 'Ada/w' })
  expect(await idsOf(ada)).toEqual(['a', 'b', 'd'])
})

test("a fence, a hold and a stop each refuse an agent's undo", async () => {
  const { ada, pat, steer } = await stage()
  const codeOf = async () => (await refusal(ada.send('undo', { agent: 'Ada' }))).code
  await pat.call('setFence', { agent: 'Ada', shapes: ['a'] })
  expect(await codeOf()).toBe('fenced')
  await pat.call('setFence', { agent: 'Ada', shapes: [] })

  const { socket } = await openTab(pat, { headers: pat.headers })
  const viewport = { x: 0, y: 0, w: 9, h: 9 }
  socket.send(
    JSON.stringify({ type: 'attention', page: 'page:page', viewport, selected: [], held: ['shape:a'] }),
  )
  await expect.poll(() => ada.text()).toContain('"Pat"')
  expect(await codeOf()).toBe('held')
  await steer('stop')
  expect(await codeOf()).toBe('stopped')
  expect(await idsOf(ada)).toEqual(['a', 'b'])
})

test('a call that names nothing to undo is refused with the reason', async () => {
  const { pat } = await stage()
  for (const [input, code, detail] of [
    [{}, 'bad_input', 'Give either'],
    [{ change: 1, agent: 'Ada' }, 'bad_input', 'Give either'],
    [{ change: 1, shapes: [] }, 'bad_input', 'shapes'],
    [{ change: 7 }, 'not_found', 'The board is at 1'],
    [{ agent: 'Adda' }, 'not_found', 'Did you mean "Ada"?'],
    [{ change: 1, shapes: ['aa'] }, 'unknown_shape', 'Did you mean "a"?'],
  ] as const)
    expect(await refusal(pat.send('undo', input))).toMatchObject({
      code,
      detail: expect.stringContaining(detail),
    })
  expect(await pat.clock()).toBe(1)
})

test('work that the journal no longer reaches stays, and the reply says so', async () => {
  const { ada, pat } = await stage()
  await ada.sql(`UPDATE journal SET at = at - ${LIMITS.journalDays + 1} * 86400000`)
  await ada.sql("UPDATE sqlite_sequence SET seq = 99 WHERE name = 'journal'")
  await ada.draw({ shapes: [box('c', 0, 400)] })
  expect(await refusal(pat.send('undo', { change: 1 }))).toMatchObject({ status: 409, code: 'stale' })
  expect((await pat.call('undo', { agent: 'Ada' })).notes).toEqual([expect.stringContaining('after clock 1')])
  expect(await idsOf(ada)).toEqual(['a', 'b'])
})

test('the history tool reads a receipt, undoes, and keeps snapshots', async () => {
  const { ada } = await stage({ shapes: [{ id: 'a', text: 'API' }] })
  const { text } = await connect()
  const history = (args = {}) => text('history', { board: ada.id, ...args })
  expect(await history({ agent: 'Ada' })).toContain(
    'change 2, "Ada" draw: changed 1\n changed a: text "" → "API"',
  )
  expect(await history({ action: 'snapshot', name: 'Named' })).toBe(
    'took s1 "Named" by "Ada", 2 shapes at clock 2',
  )
  expect(await history({ action: 'undo', change: 2 })).toBe('reverted a. clock 3')
  expect(await history()).toContain('changed 1 (undone)')
  expect(await history({ action: 'compare', name: 'Named' })).toBe(
    'changed 1\n changed a: text "API" → "", size 120x64 → 100x60',
  )
  expect(await history({ action: 'restore', name: 'Named' })).toBe('updated a. clock 4')
  expect(await history({ action: 'delete', name: 's1' })).toBe('deleted s1')
  expect(await history({ action: 'snapshots' })).toBe('No snapshots.')
})

test("a shape that an agent's undo brings back is still its maker's", async () => {
  const { bo } = await stage()
  await bo.call('undo', { change: (await bo.draw({ remove: ['a'] })).clock })
  expect((await bo.shapes()).a).toMatchObject({ madeBy: 'Ada' })
})
