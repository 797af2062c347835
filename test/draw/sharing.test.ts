import { describe, expect, test } from 'vitest'
import { overlaps } from '../../shapes/geometry.ts'
import { newBoard } from '../support/board.ts'
import { ARCHITECTURE } from '../support/fixtures.ts'
import { box } from '../support/geometry.ts'
import { agent, person, refusal } from '../support/http.ts'
import { bindingRecord, shapeRecord } from '../support/records.ts'
import { expectSound } from '../support/soundness.ts'
import { openTab } from '../support/tab.ts'

const two = { shapes: [box('a', 0, 0, { text: 'A' }), box('b', 400, 0)] }

describe('expect', () => {
  test('fails a call whose shape has changed since, and says who changed it', async () => {
    const board = await newBoard(two)
    const tab = await openTab(board)
    await tab.push([{ ...tab.records()['shape:a'], x: 5 }])
    for (const call of [{ shapes: [{ id: 'a', text: 'Mine' }] }, { remove: ['a'] }]) {
      expect(await board.refuses({ ...call, expect: 1 })).toMatchObject({
        status: 409,
        code: 'stale',
        detail: expect.stringContaining('a (by "Pat")'),
      })
    }
    expect((await board.draw({ shapes: [{ id: 'b', text: 'Mine' }], expect: 1 })).updated).toEqual(['b'])
    expect((await board.shapes()).a.text).toBe('A')
  })

  test('fails a call that would bring back a shape removed since', async () => {
    const board = await newBoard(two, { remove: ['a'] })
    expect(await board.refuses({ shapes: [{ id: 'a', text: 'Mine' }], expect: 1 })).toMatchObject({
      code: 'stale',
    })
  })
})

describe('an idempotency key', () => {
  const key = { 'idempotency-key': 'k1' }

  test('gets the first reply again, and does not undo what came between', async () => {
    const board = await newBoard()
    const first = await board.draw(two, key)
    await board.draw({ remove: ['a'] })
    await board.evict()
    expect(await board.draw(two, key)).toEqual(first)
    expect(Object.keys(await board.shapes())).toEqual(['b'])
  })

  test("stands for one request, and is each caller's own", async () => {
    const board = await newBoard()
    await board.draw(two, key)
    expect(await board.refuses({ remove: ['a'] }, key)).toMatchObject({ status: 409, code: 'key_reused' })
    expect((await board.as(agent('Bo')).draw({ remove: ['a'] }, key)).removed).toEqual(['a'])
  })

  test('is not spent by a refusal', async () => {
    const board = await newBoard()
    await board.refuses({ arrows: [{ from: 'a', to: 'b' }] }, key)
    expect((await board.draw(two, key)).created).toEqual(['a', 'b'])
  })

  test('lapses after its time', async () => {
    const board = await newBoard()
    await board.draw(two, key)
    await board.sql('UPDATE replies SET at = at - 25 * 3600000')
    expect((await board.draw({ remove: ['a'] }, key)).removed).toEqual(['a'])
  })
})

test('an agent may act as a named worker under itself, and a person may not', async () => {
  const board = await newBoard({ ...two, as: 'tester' })
  expect((await board.shapes()).a).toMatchObject({ by: 'Ada/tester', madeBy: 'Ada/tester' })
  expect((await board.draw({ remove: ['a'] })).notes).toEqual([])
  expect(await board.as(await person('Pat')).refuses({ as: 'x' })).toMatchObject({ status: 400, field: 'as' })
})

test('the reply says when it changed or removed a shape that someone else made', async () => {
  const board = await newBoard(two)
  const { notes } = await board.as(agent('Bo')).draw({ shapes: [{ id: 'a', text: 'Mine' }], remove: ['b'] })
  expect(notes.toSorted()).toEqual(['changed a, which "Ada" made', 'removed b, which "Ada" made'])
  expect((await board.shapes()).a).toMatchObject({ by: 'Bo', madeBy: 'Ada' })
})

test('after a person draws and an agent renames, there is one label in every tab, read and picture', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0, { text: 'Before' })] })
  const [drawer, watcher] = [await openTab(board), await openTab(board)]
  await drawer.push([shapeRecord('geo', { x: 500 })])
  await board.draw({ shapes: [{ id: 'a', text: 'After' }] })
  await Promise.all([drawer.settled(), watcher.settled()])
  const views = [drawer.records(), watcher.records(), await board.text(), String(await board.export('svg'))]
  for (const view of views)
    expect(JSON.stringify(view).match(/[">](Before|After)\b/g)).toEqual([expect.stringContaining('After')])
})

describe('a locked shape', () => {
  async function locking(id: string) {
    const board = await newBoard({
      shapes: [{ id: 'f', type: 'frame' }, box('a', 0, 0, { in: 'f' }), box('b', 600, 0)],
      arrows: [{ from: 'a', to: 'b' }],
    })
    const tab = await openTab(board)
    await tab.push([{ ...tab.records()[`shape:${id}`], isLocked: true }])
    return board
  }

  test.each([
    ['a', { shapes: [{ id: 'a', text: 'No' }] }],
    ['a', { remove: ['f'] }],
    ['f', { shapes: [{ id: 'a', x: 9 }] }],
    ['f', { shapes: [box('new', 10, 10, { in: 'f', w: 10, h: 10 })] }],
    ['f', { shapes: [box('b', 10, 10, { in: 'f', w: 10, h: 10 })] }],
    ['a>b', { arrows: [{ id: 'a>b', to: 'f' }] }],
  ])('%s refuses an agent %j', async (id, call) => {
    const board = await locking(id)
    expect(await board.refuses(call)).toMatchObject({
      status: 409,
      code: 'locked',
      detail: expect.stringContaining(`"${id}"`),
    })
  })

  test('can still be pointed at, and what it is joined to can move', async () => {
    const board = await locking('f')
    const { created } = await board.draw({ shapes: [{ id: 'b', y: 400 }], arrows: [{ from: 'b', to: 'a' }] })
    expect(created).toEqual(['b>a'])
  })
})

test('calls that arrive together each take their turn', async () => {
  const board = await newBoard()
  const replies = await Promise.all(
    Array.from({ length: 8 }, (_, i) =>
      board.as(agent(`Agent ${i}`)).draw({
        shapes: [
          { id: `a${i}`, text: 'From', font: i % 2 ? 'serif' : 'mono' },
          { id: `b${i}`, text: 'To' },
        ],
        arrows: [{ from: `a${i}`, to: `b${i}` }],
      }),
    ),
  )
  expect(replies.map(({ clock }) => clock).toSorted()).toEqual([1, 2, 3, 4, 5, 6, 7, 8])
  const { shapes } = await board.listing()
  expect(shapes.filter((one) => shapes.some((other) => other !== one && overlaps(one, other)))).toEqual([])
  await expectSound(board)
})

test('boards that are drawn on at once, with the same ids, keep their own shapes', async () => {
  const boards = await Promise.all([0, 1, 2, 3].map(() => newBoard()))
  await Promise.all(
    boards.map((board, i) =>
      board.draw({ shapes: [{ id: 'a', text: `On ${i}` }, { id: 'b' }], arrows: [{ from: 'a', to: 'b' }] }),
    ),
  )
  for (const [i, board] of boards.entries()) expect((await board.shapes()).a.text).toBe(`On ${i}`)
})

describe('while a large draw is in the studio', () => {
  /** Sends the call, and drags the shape `held` until it is answered. */
  async function dragThrough(more: { shapes?: object[]; arrows?: object[] }) {
    const board = await newBoard(ARCHITECTURE.draw, { shapes: [box('held', -900, 0, { text: 'Old' })] })
    const tab = await openTab(board)
    const { shapes, arrows } = ARCHITECTURE.grow200
    const drawing = board.request('POST', '/draw', {
      shapes: [...shapes, ...(more.shapes ?? [])],
      arrows: [...arrows, ...(more.arrows ?? [])],
    })
    let y = 0
    const drag = setInterval(() => tab.store.put([{ ...tab.store.get('shape:held'), y: ++y }]), 5)
    const reply = await (await drawing.finally(() => clearInterval(drag))).json()
    await tab.settled()
    expect((await board.shapes()).held.y).toBe(y)
    expect(tab.records()).toEqual(await board.records())
    return { board, reply }
  }

  test('a person may drag a shape that it points at, and neither loses anything', async () => {
    const { board, reply } = await dragThrough({ arrows: [{ from: 'held', to: 'n12' }] })
    expect(reply.created).toContain('held>n12')
    await expectSound(board)
  })

  test('a drag of a shape that it changes is never overwritten: the call is done whole, or refused as stale', async () => {
    const { board, reply } = await dragThrough({ shapes: [{ id: 'held', text: 'New' }] })
    const { held, n12 } = await board.shapes()
    expect([
      ['stale', 'Old', false],
      [undefined, 'New', true],
    ]).toContainEqual([reply.code, held.text, !!n12])
    await expectSound(board)
  })
})

test('a reading of many new shapes ends, and is true, while a person drags more than a step of them', async () => {
  const board = await newBoard()
  const tab = await openTab(board)
  const group = { ...shapeRecord('geo', { y: -500 }), type: 'group', props: {} }
  const members = Array.from({ length: 80 }, (_, i) => shapeRecord('geo', { x: 150 * i, parentId: group.id }))
  const boxes = Array.from({ length: 400 }, (_, i) => shapeRecord('geo', { id: `shape:b${i}`, x: 150 * i }))
  const arrows = members.flatMap((member, i) => {
    const arrow = shapeRecord('arrow', { index: 'a2' })
    return [
      arrow,
      bindingRecord(arrow.id, member.id, 'start'),
      bindingRecord(arrow.id, boxes[5 * i].id, 'end'),
    ]
  })
  await tab.push([...arrows, ...boxes, ...members, group])

  let y = 0
  const dragged = boxes.filter((_, i) => i % 5 === 0)
  const drag = setInterval(() => (y++, tab.store.put(dragged.map((shape) => ({ ...shape, y })))), 5)
  const read = await board.shapes().finally(() => clearInterval(drag))
  expect(Object.keys(read)).toHaveLength(1 + members.length + boxes.length)
  expect(new Set(dragged.map(({ id }) => read[id.slice(6)].y)).size, 'moments in one reading').toBe(1)

  await tab.settled()
  expect((await board.shapes()).b395.y).toBe(y)
  await expectSound(board)
})

test('neither a tab nor a script can store an id with half a surrogate pair', async () => {
  const board = await newBoard()
  const tab = await openTab(board)
  await tab.push([shapeRecord('geo', { id: 'shape:a\ud83d' })])
  await expect
    .poll(() => tab.notices)
    .toMatchObject([{ detail: expect.stringContaining('half of a character') }])
  const code = "editor.createShape({ id: 'shape:' + '😀'[0], type: 'geo' })"
  expect(await refusal(board.send('exec', { code }))).toMatchObject({
    detail: expect.stringContaining('half of a character'),
  })
  expect(await board.shapes()).toEqual({})
})

test.each([1, 120])(
  'a reading of %i new shapes ends when the board already stores an id with half a surrogate pair',
  async (count) => {
    const board = await newBoard()
    const tab = await openTab(board)
    const names = Array.from({ length: count }, (_, i) => `b${i}`)
    await tab.push(['cut', ...names].map((name) => shapeRecord('geo', { id: `shape:${name}` })))
    const id = "'shape:a' || CAST(x'EDA0BD' AS TEXT)"
    const state = `CAST(replace(CAST(state AS TEXT), 'shape:cut', 'shape:a\\ud83d') AS BLOB)`
    await board.sql(`UPDATE documents SET id = ${id}, state = ${state} WHERE id = 'shape:cut'`)
    await board.sql(`UPDATE shapes SET id = ${id}, stale = 1 WHERE id = 'shape:cut'`)
    expect(await board.text({ ids: names.at(-1) })).toContain(`${names.at(-1)} 0,0 100x100`)
  },
)
