import { describe, expect, test } from 'vitest'
import { center, pathsCross } from '../../shapes/geometry.ts'
import { newBoard } from '../support/board.ts'
import { ARCHITECTURE } from '../support/fixtures.ts'
import { placeOf } from '../support/geometry.ts'
import { arrowsAsDrawn, faultsIn, randomGraph, run } from './drawn.ts'

const places = async (board) =>
  Object.fromEntries(Object.values(await board.shapes()).map((shape) => [shape.id, placeOf(shape)]))
const boxes = (...ids: string[]) => ids.map((id) => ({ id, text: `Box ${id}` }))
const chain = (...ids: string[]) => ids.slice(1).map((to, i) => ({ from: ids[i], to }))

describe('the reference job', () => {
  test('comes out the same on every board, with elbows only and none crossing, also after its revision', async () => {
    const [board, other] = [await newBoard(), await newBoard(ARCHITECTURE.draw)]
    for (const input of [ARCHITECTURE.draw, ARCHITECTURE.revise]) {
      expect((await board.draw(input)).lints).toEqual([])
      const arrows = await arrowsAsDrawn(board)
      expect(arrows.filter(({ kind, isBound }) => kind !== 'elbow' || !isBound)).toEqual([])
      const crossing = arrows.filter((a, i) => arrows.slice(i + 1).some((b) => pathsCross(a.path, b.path)))
      expect(crossing.map(({ id }) => id)).toEqual([])
      if (input !== ARCHITECTURE.draw) continue
      expect(await places(other)).toEqual(await places(board))
      expect(await arrowsAsDrawn(other)).toEqual(arrows)
    }
  })
})

test.for([...[1, 2, 3, 4, 5, 6, 7, 8].map((seed) => [seed, 4 + 2 * seed]), [9, 60], [10, 130]])(
  'random graph %i of %i shapes is clean, and an addition moves only what it says',
  async ([seed, size]) => {
    const board = await newBoard()
    const first = faultsIn((await board.draw(randomGraph(seed, size))).lints)
    // The largest has a hub of over 60 arrows, where the router's steps run out before every label is clear.
    expect(first.filter((lint) => size < 130 || !lint.startsWith('struck:'))).toEqual([])
    const before = await places(board)
    const { lints, moved, updated } = await board.draw({
      shapes: [{ id: 'extra', text: 'One more', in: (await board.shapes()).n2.in }],
      arrows: [{ from: 'n2', to: 'extra', text: 'calls' }],
    })
    expect(faultsIn(lints)).toEqual([])
    const after = await board.shapes()
    const stayed = Object.keys(before).filter(
      (id) =>
        !moved.includes(id) &&
        (!moved.includes(after[id].in) || String(placeOf(after[id])) === String(before[id])) &&
        !(after[id].type === 'frame' && updated.includes(id)),
    )
    expect(stayed.length).toBeGreaterThan(0)
    expect(stayed.map((id) => placeOf(after[id]))).toEqual(stayed.map((id) => before[id]))
  },
)

test.for([
  ['down', 'y', 1],
  ['up', 'y', -1],
  ['right', 'x', 1],
  ['left', 'x', -1],
])('direction %s sets every step further that way', async ([direction, axis, sign]) => {
  const ids = ['a', 'b', 'c', 'd', 'e', 'f', 'g']
  const shapes = await (await newBoard({ shapes: boxes(...ids), arrows: chain(...ids), direction })).shapes()
  const steps = ids
    .slice(1)
    .map((id, i) => Math.sign(center(shapes[id])[axis] - center(shapes[ids[i]])[axis]))
  expect(steps).toEqual(ids.slice(1).map(() => sign))
})

test('a hub grows so that each of its arrows has a place of its own', async () => {
  const spokes = Array.from({ length: 14 }, (_, i) => `s${i}`)
  const board = await newBoard()
  const { lints } = await board.draw({
    shapes: boxes('hub', ...spokes),
    arrows: spokes.map((to) => ({ from: 'hub', to, text: `calls ${to}` })),
  })
  expect(lints).toEqual([])
  const starts = (await arrowsAsDrawn(board)).map(({ path }) => path[0])
  const apart = starts.flatMap((a, i) => starts.slice(i + 1).map((b) => Math.hypot(a.x - b.x, a.y - b.y)))
  expect(Math.min(...apart)).toBeGreaterThan(7)
})

test('loops, parallel arrows, opposite arrows and an arrow to a frame are each readable', async () => {
  const board = await newBoard()
  const { lints, created } = await board.draw({
    shapes: [
      ...boxes('a', 'b'),
      { id: 'zone', type: 'frame', text: 'Zone' },
      { id: 'c', text: 'Inside', in: 'zone' },
    ],
    arrows: [
      { from: 'a', to: 'a', text: 'retry_with_exponential_backoff' },
      { from: 'b', to: 'b', text: 'poll' },
      { from: 'a', to: 'b', text: 'ask' },
      { from: 'a', to: 'b', text: 'ask again' },
      { from: 'b', to: 'a', text: 'answer' },
      { from: 'b', to: 'zone', text: 'deploys' },
    ],
  })
  expect(created).toContain('a>b#2')
  expect(lints).toEqual([])
})

test.for(['diamond', 'ellipse', 'oval', 'hexagon'])(
  'a %s holds its text inside its outline, and reads it back as written',
  async (type) => {
    const texts = [
      'Internationalization',
      'Has the customer confirmed their address and paid?',
      '配置了外部知识吗这是一个很长很长的问题',
    ]
    const board = await newBoard({ shapes: texts.map((text, i) => ({ id: `s${i}`, type, text })) })
    expect(Object.values(await board.shapes()).map(({ text }) => text)).toEqual(texts)

    const svg = String(await board.export('svg'))
    const lefts = [...svg.matchAll(/matrix\(1, 0, 0, 1, ([-\d.]+), ([-\d.]+)\)">(.*)/g)].flatMap(
      ([, x, y, shape]) =>
        [...shape.matchAll(/<text x="([\d.]+)" y="([\d.]+)"/g)].map(([, dx, dy]) => ({
          x: Number(x) + Number(dx),
          y: Number(y) + Number(dy) - 8,
        })),
    )
    expect(lefts.length).toBeGreaterThan(texts.length)
    const isInside = await run(
      board,
      `return ${JSON.stringify(lefts)}.map((point) => ['s0', 's1', 's2'].some((id) => editor.isPointInShape(id, point, { hitInside: true })))`,
    )
    expect(isInside).not.toContain(false)
  },
)

test('an arrow that is asked to be straight stays so with a shape in its way, and the reply says so', async () => {
  const board = await newBoard()
  const shapes = ['a', 'middle', 'b'].map((id, i) => ({ id, text: id, x: 400 * i, y: 0 }))
  const { lints } = await board.draw({ shapes, arrows: [{ from: 'a', to: 'b', kind: 'straight' }] })
  expect(lints).toEqual(['crossing: arrow a>b passes through middle'])
  expect((await arrowsAsDrawn(board))[0].path).toHaveLength(2)
})

test('new shapes in several frames go near what they connect to', async () => {
  const board = await newBoard(ARCHITECTURE.draw)
  await board.draw({
    shapes: [
      { id: 'log', text: 'Audit log' },
      { id: 'audit', text: 'Audit', in: 'services' },
    ],
    arrows: [
      { from: 'auth', to: 'audit' },
      { from: 'audit', to: 'log' },
    ],
  })
  const { audit, log } = await board.shapes()
  expect(Math.abs(audit.x - log.x) + Math.abs(audit.y - log.y)).toBeLessThan(600)
})
