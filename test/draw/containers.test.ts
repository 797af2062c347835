import { expect, test } from 'vitest'
import { contains, overlaps } from '../../shapes/geometry.ts'
import { newBoard } from '../support/board.ts'
import { box, placeOf } from '../support/geometry.ts'
import { expectSound } from '../support/soundness.ts'

const frame = (id: string, more: object = {}) => ({ id, type: 'frame', text: id, ...more })
const pair = (container: string) => [
  box('a', 40, 40, { in: container }),
  box('b', 240, 40, { in: container }),
]

test('nested frames fit their contents, in whatever order they are given', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'a', in: 'inner' },
      frame('inner', { in: 'outer' }),
      { id: 'b', in: 'outer' },
      frame('outer'),
    ],
    arrows: [{ from: 'a', to: 'b' }],
  })
  const { a, b, inner, outer } = await board.shapes()
  expect([a.in, inner.in, b.in, outer.in]).toEqual(['inner', 'outer', 'outer', undefined])
  expect([contains(inner, a), contains(outer, inner), contains(outer, b)]).toEqual([true, true, true])
  expect(overlaps(inner, b)).toBe(false)
})

test.each(['frame', 'group'])(
  'a shape in a %s that is moved to x=1920 reads back at x=1920',
  async (type) => {
    const board = await newBoard(
      { shapes: [{ id: 'c', type }, ...pair('c')] },
      { shapes: [{ id: 'c', x: 300, y: 300 }] },
    )
    const before = await board.shapes()
    await board.draw({ shapes: [{ id: 'a', x: 1920 }] })
    const { a, b, c } = await board.shapes()
    expect(a).toMatchObject({ x: 1920, y: before.a.y, in: 'c' })
    expect(placeOf(b)).toEqual(placeOf(before.b))
    expect(contains(c, a)).toBe(true)
    await expectSound(board)
  },
)

test.each(['frame', 'group'])('a %s that is moved takes its contents along', async (type) => {
  const board = await newBoard({ shapes: [{ id: 'c', type }, ...pair('c')] })
  const { c } = await board.shapes()
  await board.draw({ shapes: [{ id: 'c', x: c.x + 1000, y: c.y - 500 }] })
  expect((await board.shapes()).a).toMatchObject({ x: 1040, y: -460 })
})

test('"in" puts a shape that is elsewhere into a frame, and "" takes it out', async () => {
  const board = await newBoard({ shapes: [frame('f'), ...pair('f'), box('c', 3000, 3000)] })
  await board.draw({ shapes: [{ id: 'c', in: 'f' }] })
  const { f, c } = await board.shapes()
  expect([c.in, contains(f, c)]).toEqual(['f', true])
  await board.draw({ shapes: [{ id: 'c', in: '' }] })
  expect((await board.shapes()).c.in).toBeUndefined()
})

test('a shape positioned on a frame joins it, and the reply says so', async () => {
  const board = await newBoard({ shapes: [frame('f', { x: 0, y: 0, w: 500, h: 500 })] })
  expect((await board.draw({ shapes: [box('a', 50, 50)] })).notes).toEqual(['a: now in f, by position'])
})

test('a frame drawn round shapes takes them in, where they are', async () => {
  const board = await newBoard(
    { shapes: [box('a', 50, 50)] },
    { shapes: [frame('f', { x: 0, y: 0, w: 500, h: 500 })] },
  )
  expect((await board.shapes()).a).toMatchObject({ in: 'f', x: 50, y: 50 })
})

test.each(['frame', 'group'])(
  'shapes that are already there stay put when a new %s takes them',
  async (type) => {
    const board = await newBoard({ shapes: pair(''), arrows: [{ from: 'a', to: 'b' }] })
    await board.draw({
      shapes: [
        { id: 'c', type },
        { id: 'a', in: 'c' },
        { id: 'b', in: 'c' },
      ],
    })
    const { a, b, c } = await board.shapes()
    expect([placeOf(a), placeOf(b)]).toEqual([
      [40, 40, 100, 60],
      [240, 40, 100, 60],
    ])
    expect([contains(c, a), contains(c, b)]).toEqual([true, true])
    await expectSound(board)
  },
)

test('a frame that grows pushes its neighbour away, and the reply says what moved', async () => {
  const board = await newBoard({
    shapes: [frame('f', { x: 0, y: 0, w: 200, h: 200 }), box('a', 40, 40, { in: 'f' }), box('next', 240, 40)],
  })
  const { moved, lints } = await board.draw({ shapes: [{ id: 'a', w: 260 }] })
  expect({ moved, lints }).toEqual({ moved: ['next'], lints: [] })
})

test('removing a frame removes what is in it, except what the call takes out', async () => {
  const board = await newBoard({ shapes: [frame('f'), ...pair('f')], arrows: [{ from: 'a', to: 'b' }] })
  const { removed } = await board.draw({ remove: ['f'], shapes: [{ id: 'a', in: '' }] })
  expect(removed.toSorted()).toEqual(['a>b', 'b', 'f'])
  expect((await board.listing()).shapes).toMatchObject([{ id: 'a', x: 40, y: 40 }])
})

test.each([{ remove: ['b'] }, { shapes: [{ id: 'b', in: '' }] }])(
  'a group that %j leaves with one member is dissolved',
  async (call) => {
    const board = await newBoard({ shapes: [{ id: 'g', type: 'group' }, ...pair('g')] })
    expect((await board.draw(call)).removed).toContain('g')
    const { a } = await board.shapes()
    expect([a.in, a.x]).toEqual([undefined, 40])
    await expectSound(board)
  },
)

test('the members of a group can be exchanged in one call', async () => {
  const board = await newBoard({ shapes: [{ id: 'g', type: 'group' }, ...pair('g'), box('c', 0, 300)] })
  await board.draw({
    shapes: [
      { id: 'a', in: '' },
      { id: 'c', in: 'g' },
    ],
  })
  const { a, b, c } = await board.shapes()
  expect([a.in, b.in, c.in]).toEqual([undefined, 'g', 'g'])
})

test('two frames can change which is inside the other', async () => {
  const board = await newBoard({ shapes: [frame('x'), frame('y', { in: 'x' })] })
  await board.draw({
    shapes: [
      { id: 'x', in: 'y' },
      { id: 'y', in: '' },
    ],
  })
  const { x, y } = await board.shapes()
  expect([x.in, y.in, contains(y, x)]).toEqual(['y', undefined, true])
})

test('a frame grows only on the side where it is short of room', async () => {
  const board = await newBoard({
    shapes: [frame('f', { x: 0, y: 0, w: 200, h: 100 }), box('a', 10, 10, { in: 'f' })],
  })
  await board.draw({ shapes: [{ id: 'a', x: 150 }] })
  const { f, a } = await board.shapes()
  expect(f).toMatchObject({ x: 0, y: 0, h: 100 })
  expect(contains(f, a)).toBe(true)
})

test('making room moves no frame that holds a shape which the call positions', async () => {
  const board = await newBoard({
    shapes: [frame('f', { x: 0, y: 0, w: 200, h: 200 }), frame('next', { x: 240, y: 0, w: 200, h: 200 })],
  })
  await board.draw({ shapes: [box('a', 40, 40, { in: 'f', w: 180 }), box('b', 300, 40, { in: 'next' })] })
  expect((await board.shapes()).b).toMatchObject({ x: 300, y: 40 })
})
