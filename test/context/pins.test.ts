import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import type { Board } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { refusal } from '../support/http.ts'
import { openTab } from '../support/tab.ts'
import { tokens } from '../support/tokens.ts'
import { stage } from '../steering/support.ts'

const statesOf = async (board: Board) =>
  (await board.call('listPins')).pins.map(({ id, state }) => `${id} ${state}`)
const grid = (size: number, more = {}) =>
  Array.from({ length: size }, (_, i) =>
    box(`n${i}`, 20 + 200 * (i % 10), 420 + 200 * Math.floor(i / 10), { text: `N${i}`, ...more }),
  )

test('a pin is unread, then read, then changed since read, for each agent', async () => {
  const { ada, bo, pat } = await stage()
  await pat.call('pin', { shapes: ['b'] })
  await pat.scene()
  await ada.scene({ ids: ['a'] })
  expect(await statesOf(pat)).toEqual(['b unread'])
  expect((await ada.text()).split('\n')[1]).toBe('Pinned by "Pat": b 400,0 100x60')
  expect(await statesOf(pat)).toEqual(['b read'])

  await pat.draw({ shapes: [{ id: 'a', text: 'A' }] })
  await ada.evict()
  expect(await statesOf(pat)).toEqual(['b read'])
  await pat.draw({ shapes: [{ id: 'b', text: 'B' }] })
  expect(await statesOf(pat)).toEqual(['b changed'])
  await bo.scene()
  expect((await pat.call('listPins')).pins[0].readers).toEqual([
    { agent: 'Ada', state: 'changed' },
    { agent: 'Bo', state: 'read' },
  ])
  expect(await ada.text()).toContain('Pinned by "Pat", changed since you read it: b "B"')

  await pat.call('unpin', { shapes: ['b'] })
  expect((await ada.text()).split('\n').slice(1)).toEqual(['a "A" 0,0 120x64', 'b "B" 400,0 120x64'])
})

test('a shortened text is a summary, and does not count as reading', async () => {
  const { ada, pat } = await stage({
    shapes: [{ id: 'spec', type: 'note', x: 0, y: 300, text: 'Some words. '.repeat(60) }],
  })
  await pat.call('pin', { shapes: ['spec'] })
  expect(await ada.text({ budget: 300 })).toContain('Pinned, to read by ids: spec')
  await ada.scene({ query: 'words' })
  expect(await statesOf(pat)).toEqual(['spec unread'])
  await ada.scene({ ids: ['spec'] })
  expect(await statesOf(pat)).toEqual(['spec read'])
})

test('a pinned frame is read once all in it has been, and changes when one of those goes', async () => {
  const zone = { id: 'zone', type: 'frame', x: 0, y: 400, w: 2100, h: 700 }
  const { ada, pat } = await stage({ shapes: [zone, ...grid(30, { in: 'zone' })] })
  await pat.call('pin', { shapes: ['zone'] })
  await ada.scene({ budget: 300 })
  expect(await statesOf(pat)).toEqual(['zone unread'])
  expect((await ada.readings({ ids: ['zone'], budget: 300 })).length).toBeGreaterThan(1)
  expect(await statesOf(pat)).toEqual(['zone read'])
  await pat.draw({ remove: ['n7'] })
  expect(await statesOf(pat)).toEqual(['zone changed'])
})

test("scene leads with the pins, a person's selection and view, and what lies near, inside any budget", async () => {
  const { ada, bo, pat } = await stage({ shapes: grid(150), arrows: [{ from: 'n149', to: 'n90' }] })
  await bo.call('pin', { shapes: ['n100'], reason: 'The "slow" one' })
  const { socket } = await openTab(pat, { headers: pat.headers })
  const viewport = { x: 1800, y: 3200, w: 300, h: 200 }
  socket.send(
    JSON.stringify({
      type: 'attention',
      page: 'page:page',
      viewport,
      selected: ['shape:n149', 'shape:gone'],
      held: [],
    }),
  )
  await expect.poll(() => ada.text()).toContain('Selected')
  expect((await ada.text()).split('\n').slice(1, 6)).toEqual([
    'Pinned by "Bo" for "The \\"slow\\" one": n100 "N100" 20,2420',
    'Selected by "Pat": n149',
    expect.stringMatching(/^Near these: n90, n101, n148, /),
    'In view of "Pat" (1800,3200,300,200): n149',
    'The board:',
  ])
  expect(await ada.text({ budget: 600 })).toMatch(
    /Selected by "Pat": n149\n n149 "N149" 1820,3220 >n90\n.*\n n90 "N90"/,
  )
  for (const budget of [100, 150, 250, 600])
    expect(tokens(await ada.text({ budget }))).toBeLessThanOrEqual(budget)
  expect((await ada.readings({ budget: 600 })).join('\n').match(/^n\d+ "/gm)).toHaveLength(150)
  expect(await ada.text({ ids: ['a'] })).not.toContain('Pinned')
})

test("an agent's pin needs a reason, and it cannot take over or remove a person's", async () => {
  const { ada, pat } = await stage()
  expect(await refusal(ada.send('pin', { shapes: ['a'] }))).toMatchObject({ status: 400, field: 'reason' })
  await pat.call('pin', { shapes: ['b'] })
  await ada.call('pin', { shapes: ['a', 'b'], reason: 'Entry points' })
  expect((await pat.call('listPins')).pins.map(({ id, by, reason }) => [id, by, reason])).toEqual([
    ['b', 'Pat', undefined],
    ['a', 'Ada', 'Entry points'],
  ])
  expect((await refusal(ada.send('unpin', { shapes: ['a', 'b'] }))).status).toBe(403)
  expect((await ada.call('unpin', { shapes: ['a'] })).unpinned).toEqual(['a'])
})

test('a pin goes and comes back with its shape, and their number is limited', async () => {
  const many = grid(LIMITS.pins)
  const { ada, pat } = await stage({ shapes: many })
  await pat.call('pin', { shapes: ['a'] })
  expect((await refusal(pat.send('pin', { shapes: many.map(({ id }) => id) }))).status).toBe(413)
  const { clock } = await ada.draw({ remove: ['a'] })
  expect(await statesOf(pat)).toEqual([])
  expect(await ada.text()).not.toContain('Pinned')
  await pat.call('undo', { change: clock })
  expect(await statesOf(pat)).toEqual(['a unread'])
})

test('pointing tells the open tabs, writes nothing to the drawing, and lapses', async () => {
  const { ada, pat } = await stage()
  const tab = await openTab(pat, { headers: pat.headers })
  await ada.call('point', { shapes: ['a'] })
  await ada.call('point', { shapes: ['b'], text: 'This one' })
  await expect.poll(() => tab.topics).toContain('pointers')
  expect((await pat.call('listPointers')).pointers).toMatchObject([
    { by: 'Ada', text: 'This one', shapes: [{ id: 'b', record: 'shape:b' }] },
  ])
  expect([await ada.clock(), tab.cursors()]).toEqual([1, []])
  expect((await refusal(ada.send('point', { shapes: ['c'] }))).code).toBe('unknown_shape')
  await ada.sql('UPDATE pointers SET at = at - ?', LIMITS.pointSeconds * 1000)
  expect((await pat.call('listPointers')).pointers).toEqual([])
})
