import { expect, test } from 'vitest'
import { bottom, contains, gaps, lengthOf, type Rect } from '../../shapes/geometry.ts'
import { withSpaceBeside } from '../../canvas/layout/placing/make-room.ts'
import { GAP } from '../../canvas/layout/graph.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { arrowsAsDrawn } from './drawn.ts'

const boxes = (...ids: string[]) => ids.map((id) => ({ id, text: `Box ${id}` }))
const chain = (...ids: string[]) => ids.slice(1).map((to, i) => ({ from: ids[i], to }))

test.for([
  ['below', 'down', { x: 0, y: GAP }],
  ['above', 'down', { x: 0, y: GAP }],
  ['left', 'right', { x: GAP, y: 0 }],
  ['right', 'right', { x: GAP, y: 0 }],
])('a layout leaves room for a note %s a shape, though it flows %s', async ([side, direction, gap]) => {
  const board = await newBoard()
  const { lints, notes } = await board.draw({
    shapes: [...boxes('a', 'b', 'c'), { id: 'why', type: 'note', text: 'Why', place: { side, of: 'b' } }],
    arrows: chain('a', 'b', 'c'),
    direction,
  })
  expect([lints, notes]).toEqual([[], []])
  const { b, why } = await board.shapes()
  expect(gaps(why, b)).toEqual(gap)
})

test('a note for an arrow of the same call goes beside its start, and the reply says so', async () => {
  const board = await newBoard()
  const { repairs } = await board.draw({
    shapes: [...boxes('a', 'b'), { id: 'why', type: 'note', place: { side: 'left', of: 'a>b' } }],
    arrows: chain('a', 'b'),
    direction: 'down',
  })
  const { a, why } = await board.shapes()
  expect([repairs, gaps(why, a)]).toEqual([
    [expect.stringContaining('"a>b" is not drawn yet → "a"')],
    { x: GAP, y: 0 },
  ])
})

test('a note whose place an older shape has takes the nearest free one, and the reply says so', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0), box('b', 0, 120)] })
  const { lints, notes, moved } = await board.draw({
    shapes: [{ id: 'why', type: 'note', place: { side: 'below', of: 'a' } }],
  })
  expect([lints, moved]).toEqual([[], []])
  expect(notes.join()).toContain('b has the place below a')
})

test('a band stretches only the frames that hold its shape, or that arrows keep in line with others', () => {
  const rects = new Map<string, Rect>()
  const nodes = ['own', 'tied', 'other'].map((id, i) => {
    rects.set(id, { x: 400 * i, y: 0, w: 200, h: 300 })
    const children = [0, 1].map((row) => ({
      id: id + row,
      x: 400 * i + 50,
      y: 50 + 140 * row,
      w: 100,
      h: 60,
    }))
    for (const { id: child, ...rect } of children) rects.set(child, rect)
    return { id, w: 0, h: 0, children }
  })
  const edges = [{ id: 'e', from: 'own1', to: 'tied1', leg: 28, standoff: [0, 0] as [number, number] }]
  const space = { w: 200, h: 280 }
  const after = withSpaceBeside({ w: 1000, h: 300, rects }, { nodes, edges }, 'own0', 'bottom', space).rects

  expect(gaps(after.get('own0')!, after.get('own1')!).y).toBe(space.h)
  expect(after.get('tied1')!.y).toBe(after.get('own1')!.y)
  for (const id of ['own', 'tied']) expect(contains(after.get(id)!, after.get(`${id}1`)!)).toBe(true)
  for (const id of ['other', 'other0', 'other1']) expect(after.get(id)).toEqual(rects.get(id))
})

test.for([
  ['comes first', [{ id: 'title', type: 'text', text: 'Checkout' }], []],
  ['is the only large one', [], [{ id: 'title', type: 'text', text: 'Checkout', size: 'xl' }]],
])('a text that %s is a title, above the diagram', async ([, first, last]) => {
  const board = await newBoard({
    shapes: [...first, ...boxes('a', 'b', 'c'), ...last],
    arrows: chain('a', 'b', 'c'),
  })
  const { title, ...rest } = await board.shapes()
  expect(bottom(title)).toBeLessThan(Math.min(...Object.values(rest).map(({ y }) => y)))
})

test('a diagram that a growing frame comes up against gives way whole', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'zone', type: 'frame', x: 0, y: 0, w: 300, h: 200 },
      box('inner', 50, 50),
      box('a', 360, 50),
      box('b', 360, 600),
    ],
    arrows: chain('a', 'b'),
  })
  const { moved } = await board.draw({ shapes: [{ id: 'inner', w: 400 }] })
  expect(moved.toSorted()).toEqual(['a', 'b'])
  const { a, b } = await board.shapes()
  expect([b.x - a.x, b.y - a.y]).toEqual([0, 550])
})

test('an arrow between a shape and its own frame runs from the one to the border of the other', async () => {
  const board = await newBoard({
    shapes: [{ id: 'zone', type: 'frame', x: 0, y: 0, w: 500, h: 400 }, box('a', 200, 170)],
    arrows: [{ from: 'a', to: 'zone' }],
  })
  const [{ path }] = await arrowsAsDrawn(board)
  expect(path.map(({ x }) => Math.round(x))).toEqual([250, 250])
  expect(lengthOf(path)).toBeCloseTo(170, 0)
})

test('a short name among many longer ones gets their width', async () => {
  const texts = ['Send Streaming Message', 'Get Agent Card', 'Subscribe to Task', 'Part']
  const board = await newBoard({ shapes: texts.map((text, i) => ({ id: `s${i}`, text })) })
  expect(new Set(Object.values(await board.shapes()).map(({ w }) => w)).size).toBe(1)
})
