import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { fromRoot } from '../../scripts/paths.ts'
import { bottom, center, contains, right } from '../../shapes/geometry.ts'
import { newBoard } from '../support/board.ts'
import { placeOf } from '../support/geometry.ts'
import { run } from './drawn.ts'

const gallery = (name: string) => JSON.parse(readFileSync(fromRoot(`docs/gallery/${name}.json`), 'utf8'))
const inOrder = (shapes, frame: string, axis: 'x' | 'y' = 'y') =>
  Object.values(shapes)
    .filter((shape) => shape.in === frame)
    .toSorted((a, b) => a[axis] - b[axis])
const idsIn = (...args: Parameters<typeof inOrder>) => inOrder(...args).map(({ id }) => id)

/** Equal columns, whose cards fill their width with one gap between them. */
function expectTrue(shapes) {
  const columns = inOrder(shapes, 'sprint', 'x')
  expect(new Set(columns.map(({ y, w, h }) => `${y} ${w} ${h}`)).size).toBe(1)
  for (const column of columns) {
    expect(contains(shapes.sprint, column)).toBe(true)
    const cards = inOrder(shapes, column.id)
    for (const [i, card] of cards.entries()) {
      expect([card.x, right(card), card.at]).toEqual([column.x + 16, right(column) - 16, i])
      expect(card.y).toBe((i === 0 ? column.y : bottom(cards[i - 1])) + 16)
    }
  }
  expect(Math.max(...columns.flatMap(({ id }) => inOrder(shapes, id).map(bottom))) + 16).toBe(
    bottom(columns[0]),
  )
}

test('a board of columns stays true as cards are moved, added, retyped and removed', async () => {
  const board = await newBoard(gallery('sprint'))
  const first = await board.shapes()
  expectTrue(first)
  expect(await board.draw(gallery('sprint'))).toMatchObject({ updated: [], moved: [] })
  for (const [input, frame, ids] of [
    [{ shapes: [{ id: 't2', in: 'done', at: 1 }] }, 'done', ['t5', 't2', 't6']],
    [{ shapes: [{ id: 'new', text: 'New', in: 'todo', at: 0 }] }, 'todo', ['new', 't1', 't3']],
    [
      { shapes: [{ id: 'next', text: 'Next', place: { side: 'below', of: 'new' } }] },
      'todo',
      ['new', 'next', 't1', 't3'],
    ],
    [{ shapes: [{ id: 't1', text: 'A much longer text. '.repeat(6) }] }, 'todo', ['new', 'next', 't1', 't3']],
    [{ remove: ['t1', 'new', 't2'] }, 'todo', ['next', 't3']],
  ]) {
    expect(await board.draw(input)).toMatchObject({ lints: [], repairs: [] })
    const shapes = await board.shapes()
    expectTrue(shapes)
    expect(idsIn(shapes, frame)).toEqual(ids)
  }
  expect((await board.shapes()).sprint.h).toBeLessThan(first.sprint.h)

  await run(board, `editor.updateShape({ id: 't3', type: 'geo', y: 0 }); editor.deleteShapes(['t5'])`)
  const shapes = await board.shapes()
  expectTrue(shapes)
  expect(idsIn(shapes, 'todo')).toEqual(['t3', 'next'])
  expect(await board.text()).toMatch(/layout=column\n {2}t3 "Dark theme"\n {2}next "Next"\n/)
})

test('a frame that grows pushes its neighbour away, and a lifted layout leaves all where it is', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'list', type: 'frame', text: 'List', layout: 'column', gap: 0, x: 0, y: 0 },
      { id: 'a', text: 'A', in: 'list' },
      { id: 'under', text: 'Under', x: 0, y: 140 },
    ],
  })
  expect(await board.draw({ shapes: [{ id: 'b', text: 'B', in: 'list' }] })).toMatchObject({
    moved: ['under'],
    lints: [],
  })
  const before = await board.shapes()
  expect(before.b.y).toBe(bottom(before.a))
  await board.draw({ shapes: [{ id: 'list', layout: 'free' }], remove: ['a'] })
  expect(placeOf((await board.shapes()).b)).toEqual(placeOf(before.b))
})

test('in lanes the bands are equal, and each step is past those that lead to it', async () => {
  const input = gallery('lanes')
  const board = await newBoard(input, {
    shapes: [{ id: 'label', text: 'Print label', in: 'sup' }],
    arrows: [
      { from: 'ok', to: 'label' },
      { from: 'label', to: 'ship' },
      { from: 'no', to: 'ask', text: 'again' },
    ],
  })
  const shapes = await board.shapes()
  expect(idsIn(shapes, 'refund')).toEqual(['cust', 'sup', 'wh', 'fin'])
  expect(new Set(inOrder(shapes, 'refund').map(({ x, w, h }) => `${x} ${w} ${h}`)).size).toBe(1)
  for (const { from, to } of [...input.arrows, { from: 'label', to: 'ship' }]) {
    expect(shapes[to].x).toBeGreaterThan(right(shapes[from]))
    expect(contains(shapes[shapes[to].in], shapes[to])).toBe(true)
  }
})

test('in a grid with headings a child keeps its cell, and spans lie under their headings', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'plan', type: 'frame', text: 'Plan', columns: ['Q1', 'Q2', 'Q3'], rows: ['Web', 'API'] },
      { id: 'late', text: 'Late', in: 'plan', at: 4, span: 2 },
      { id: 'one', text: 'One', in: 'plan', at: 0 },
      { id: 'two', text: 'Two', in: 'plan', at: 1 },
    ],
  })
  await board.draw({
    shapes: [
      { id: 'plan', columns: ['Q1', 'Q2', 'Q3', 'Q4'] },
      { id: 'also', text: 'Also', in: 'plan', at: 1 },
    ],
    remove: ['one'],
  })
  const shapes = await board.shapes()
  const headed = (text: string) => center(Object.values(shapes).find((shape) => shape.text === text))
  expect([shapes.also.x, shapes.also.y]).toEqual([shapes.two.x, bottom(shapes.two) + 16])
  expect(center(shapes.two).x).toBeCloseTo(headed('Q2').x, -0.5)
  expect(center(shapes.two).y).toBeCloseTo(headed('Web').y, -0.5)
  expect(center(shapes.late).x).toBeCloseTo((headed('Q2').x + headed('Q3').x) / 2, -0.5)
  expect(center(shapes.late).y).toBeCloseTo(headed('API').y, -0.5)
})

test('a phone holds its parts at its own width, and one that grows takes the spare room', async () => {
  const board = await newBoard()
  expect(await board.draw(gallery('screens'))).toMatchObject({ lints: [], repairs: [] })
  const { s1, s3, p, go, g, ap, map, call } = await board.shapes()
  expect(s1).toMatchObject({ type: 'phone', layout: 'column', w: s3.w, h: s3.h })
  expect(right(p)).toBeLessThanOrEqual(right(go))
  expect([g.x, g.w, right(ap)]).toEqual([go.x, ap.w, right(go)])
  expect(map.h).toBeGreaterThan(0.7 * s3.h)
  expect(bottom(s3) - bottom(call)).toBe(32)
})

test('children with one index, or one neighbour, go in the order of the call however often it is sent', async () => {
  const input = {
    shapes: [
      { id: 'list', type: 'frame', text: 'List', layout: 'column' },
      ...['a', 'b'].map((id) => ({ id, text: id, in: 'list', at: 0 })),
    ],
  }
  const more = { shapes: ['c', 'd'].map((id) => ({ id, text: id, place: { side: 'above', of: 'b' } })) }
  const board = await newBoard(input)
  expect((await board.draw(input)).updated).toEqual([])
  await board.draw(more)
  expect((await board.draw(more)).updated).toEqual([])
  expect(idsIn(await board.shapes(), 'list')).toEqual(['a', 'c', 'd', 'b'])
})

test('a kanban keeps cards that share a text with each other or with a column', async () => {
  const shapes = await (
    await newBoard({ diagram: 'k', mermaid: 'kanban\n  Todo\n    Fix\n    Fix\n    Done\n  Done' })
  ).shapes()
  expect(inOrder(shapes, 'k.Todo').map(({ text }) => text)).toEqual(['Fix', 'Fix', 'Done'])
})

test("Mermaid's kanban and swimlanes are layouts, and a revision moves a card", async () => {
  const version = (todo: string, done: string) => ({
    diagram: 'k',
    mermaid: `kanban\n  Todo\n${todo}\n  Done\n${done}`,
  })
  const board = await newBoard(
    version('    a[A]\n    b[B]@{ assigned: sam }', '    c[C]'),
    version('    a[A]', '    b[B]\n    c[C]'),
    {
      diagram: 's',
      mermaid: 'swimlane-beta LR\nsubgraph One\na\nend\nsubgraph Two\nb\nend\na --> b',
    },
  )
  const shapes = await board.shapes()
  expect([idsIn(shapes, 'k', 'x'), idsIn(shapes, 'k.Done'), shapes['k.b'].sub]).toEqual([
    ['k.Todo', 'k.Done'],
    ['k.b', 'k.c'],
    undefined,
  ])
  expect([shapes.s.layout, idsIn(shapes, 's')]).toEqual(['lanes', ['s.One', 's.Two']])
})
