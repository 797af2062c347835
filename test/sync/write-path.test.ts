import { describe, expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { MESSAGE_TOO_LARGE } from '../../protocol/notices.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { bindingRecord, PAGE, pageRecord, shapeRecord } from '../support/records.ts'
import { expectSound } from '../support/soundness.ts'
import { openSocket, openTab } from '../support/tab.ts'

const standing = {
  shapes: [
    { id: 'f', type: 'frame', x: 1000, y: 1000, w: 400, h: 300 },
    box('a', 1050, 1050, { in: 'f' }),
    box('b', 0, 0),
  ],
  arrows: [{ from: 'b', to: 'a' }],
}

const geo = (fields: object) => shapeRecord('geo', { ...fields })
const worded = (content: object[]) => geo({ props: { richText: { type: 'doc', content } } })
const chain = (length: number) =>
  Array.from({ length }, (_, i) =>
    shapeRecord('frame', { id: `shape:c${i}`, parentId: i ? `shape:c${i - 1}` : PAGE }),
  )

describe('a push that would damage the board is taken back, and its tab is told and goes on', () => {
  test.each([
    [
      'a shape that is its own parent',
      () => [geo({ id: 'shape:x', parentId: 'shape:x' })],
      [],
      'inside itself',
    ],
    ['a cycle of parents', (now) => [{ ...now['shape:f'], parentId: 'shape:a' }], [], 'inside itself'],
    ['a shape in an arrow', () => [geo({ parentId: 'shape:b>a' })], [], 'inside an arrow'],
    ['nesting past the limit', () => chain(LIMITS.nesting + 2), [], `nest ${LIMITS.nesting} deep`],
    ['an unknown rich-text node', () => [worded([{ type: 'marquee' }])], [], 'cannot show this text'],
    ['rich text that is not nodes', () => [worded([null as never])], [], 'cannot show this text'],
    [
      'a text past the limit',
      () => [geo({ text: 'x'.repeat(LIMITS.textLength + 1) })],
      [],
      `${LIMITS.textLength}`,
    ],
    [
      'a 5 MB record',
      () => [geo({ meta: { blob: 'x'.repeat(5_000_000) } })],
      [],
      `${LIMITS.recordBytes / 1024} KB`,
    ],
    ['a shape too far out', () => [geo({ x: 1e300 })], [], 'too far out'],
    ['a shape that grows without end', () => [geo({ props: { growY: 1e300 } })], [], 'too large'],
    [
      'an arrow that ends too far out',
      () => [shapeRecord('arrow', { props: { end: { x: 1e300, y: 0 } } })],
      [],
      'too large',
    ],
    ['a line with no points', () => [shapeRecord('line', { props: { points: {} } })], [], 'two points'],
    [
      'an arrow attached to itself',
      () => [bindingRecord('shape:b>a', 'shape:b>a', 'end')],
      [],
      'not to another arrow',
    ],
    ['deleting the only page', () => [], [PAGE], 'only page'],
    ['deleting the document', () => [], ['document:document'], 'document record'],
    [
      'pages past the limit',
      () => Array.from({ length: LIMITS.pages }, () => pageRecord('P')),
      [],
      `${LIMITS.pages} pages`,
    ],
  ])('%s', async (_name, puts, removals, reason) => {
    const board = await newBoard(standing)
    const [tab, watcher] = [await openTab(board), await openTab(board)]
    const before = await board.records()
    // The good part of a bad push goes with it.
    await tab.push([geo({}), ...puts(before)], removals)
    await expect
      .poll(() => tab.notices)
      .toEqual([{ type: 'refused', detail: expect.stringContaining(reason) }])
    expect(await board.records()).toEqual(before)
    expect(tab.records()).toEqual(before)

    await tab.push([geo({ id: 'shape:next' })])
    await watcher.settled()
    expect(watcher.records()).toEqual({ ...before, 'shape:next': tab.records()['shape:next'] })
  })
})

describe('a push that honest editing can lead to is repaired, in every tab', () => {
  async function afterPush(puts, removals: string[] = [], ...draws: object[]) {
    const board = await newBoard(standing, ...draws)
    const [tab, watcher] = [await openTab(board), await openTab(board)]
    await tab.push(puts, removals)
    await watcher.settled()
    expect([tab.records(), watcher.records()]).toEqual([await board.records(), await board.records()])
    expect(tab.notices).toEqual([])
    await expectSound(board)
    return board
  }

  test('a child may come before its parent', async () => {
    const board = await afterPush([
      geo({ id: 'shape:x', parentId: 'shape:late' }),
      shapeRecord('frame', { id: 'shape:late' }),
    ])
    expect((await board.shapes()).x.in).toBe('late')
  })

  test('a shape whose parent never existed goes on the page', async () => {
    const board = await afterPush([geo({ id: 'shape:x', parentId: 'shape:nowhere' })])
    expect((await board.records())['shape:x'].parentId).toBe(PAGE)
  })

  test('a shape whose frame is gone stays where it was drawn', async () => {
    const board = await afterPush([geo({ id: 'shape:x', parentId: 'shape:f', x: 10, y: 20 })], [], {
      remove: ['f'],
    })
    expect((await board.shapes()).x).toMatchObject({ x: 1010, y: 1020 })
  })

  test('what is in a removed frame, unknown to the remover, is kept', async () => {
    expect((await (await afterPush([], ['shape:f'])).shapes()).a).toMatchObject({ x: 1050, y: 1050 })
  })

  test('the shapes of a removed page move to another', async () => {
    const board = await afterPush([pageRecord('Other')], [PAGE])
    const { pages, shapes } = await board.listing()
    expect(shapes.map(({ page }) => page)).toEqual([pages[0].id, pages[0].id, pages[0].id])
  })

  test('a binding to a shape that is gone is dropped', async () => {
    const board = await afterPush([bindingRecord('shape:b>a', 'shape:nowhere', 'end')], ['shape:a'])
    expect((await board.arrows())['b>a'].to).toBeUndefined()
  })

  test('of two bindings for one end of an arrow, the later stays', async () => {
    const board = await afterPush([bindingRecord('shape:b>a', 'shape:f', 'end')])
    expect(Object.keys(await board.records()).filter((id) => id.startsWith('binding'))).toHaveLength(2)
    expect((await board.arrows())['b>a'].to).toBe('f')
  })
})

test('a stroke that tldraw cannot draw costs neither the reading nor the picture, and can be removed', async () => {
  const board = await newBoard(standing)
  await (
    await openTab(board)
  ).push([shapeRecord('draw', { id: 'shape:bad', props: { segments: [{ type: 'free', path: '%%%' }] } })])
  expect(await board.text()).toContain('bad pen')
  expect((await board.export('png')).length).toBeGreaterThan(1000)
  expect((await board.draw({ remove: ['bad'] })).removed).toEqual(['bad'])
})

describe('a socket that breaks the protocol is closed, and the board goes on', () => {
  const megabyte = 'x'.repeat(1024 * 1024)

  test.each([
    ['unfinished chunks', Array.from({ length: 40 }, (_, i) => `${99 - i}_${megabyte}`), MESSAGE_TOO_LARGE],
    ['one huge message', [`{"a":"${megabyte.repeat(9)}"}`], MESSAGE_TOO_LARGE],
    ['text that is not JSON', ['{nope'], expect.any(String)],
    ['an unknown message', ['{"type":"dance"}'], expect.any(String)],
  ])('%s', async (_name, messages, reason) => {
    const board = await newBoard(standing)
    const tab = await openTab(board)
    for (const message of messages) tab.socket.send(message)
    expect((await tab.closed).reason).toEqual(reason)
    await (await openTab(board)).push([geo({ id: 'shape:next' })])
    expect(Object.keys(await board.shapes()).toSorted()).toEqual(['a', 'b', 'f', 'next'])
  })

  test("a record that tldraw's schema refuses", async () => {
    const board = await newBoard()
    const tab = await openTab(board)
    const record = { ...geo({}), x: 'left' }
    tab.socket.send(JSON.stringify({ type: 'push', clientClock: 0, diff: { [record.id]: ['put', record] } }))
    expect((await tab.closed).reason).toBe('INVALID_RECORD')
    expect(await board.clock()).toBe(0)
  })
})

test('a socket to a board that does not exist is refused', async () => {
  const board = await newBoard()
  await board.request('DELETE')
  await expect(openSocket(board, {})).rejects.toThrow('404')
})
