import { isDeepStrictEqual } from 'node:util'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ARRANGE_TARGETS } from '../../protocol/operations/draw.ts'
import { newBoard } from '../support/board.ts'
import { expectSound } from '../support/soundness.ts'
import { openTab } from '../support/tab.ts'

/** To search further: DRAW_RUNS=500 DRAW_SEED=7 npx vitest run sequences --testTimeout 0 */
const RUNS = Number(process.env.DRAW_RUNS ?? 25)
const SEED = Number(process.env.DRAW_SEED ?? 1)

/** Few ids, so that calls keep meeting each other's shapes. */
const leaf = fc.constantFrom('a', 'b', 'c', 'd', 'e')
const container = fc.constantFrom('f1', 'f2', 'g1', 'g2')
const anyId = fc.oneof(leaf, leaf, container)
const rarely = <T>(value: fc.Arbitrary<T>, oneIn = 4) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: oneIn - 1 }, { arbitrary: value, weight: 1 })
const coordinate = fc.integer({ min: -600, max: 600 })
const text = fc.constantFrom('', 'Hi', 'A sentence that is long enough to wrap', 'two\nlines', 'ユーザー 🚀')

const whereabouts = {
  at: rarely(fc.record({ x: coordinate, y: coordinate }), 3),
  in: rarely(fc.oneof(container, container, fc.constant('')), 3),
  place: rarely(fc.record({ side: fc.constantFrom('above', 'below', 'left', 'right'), of: anyId }), 8),
  w: rarely(fc.integer({ min: 1, max: 500 }), 6),
  h: rarely(fc.integer({ min: 1, max: 500 }), 6),
  rotation: rarely(fc.constantFrom(0, 30, 90, -135), 10),
  text: rarely(text, 2),
}
const kind = fc.constantFrom<object>(
  ...['rectangle', 'diamond', 'note', 'text'].map((type) => ({ type })),
  ...['line', 'pen'].map((type) => ({
    type,
    points: [
      { x: 0, y: 0 },
      { x: 90, y: 40 },
    ],
  })),
  { type: 'image', src: 'https://example.invalid/a.png' },
)
const shape = fc
  .oneof(
    { arbitrary: fc.record({ id: leaf, kind: rarely(kind, 3), ...whereabouts }), weight: 3 },
    { arbitrary: fc.record({ id: container, kind: fc.constant(undefined), ...whereabouts }), weight: 1 },
  )
  .map(({ at, kind: fields, ...rest }) => ({
    ...rest,
    ...at,
    ...fields,
    ...{ f: { type: 'frame' }, g: { type: 'group' } }[rest.id[0]],
  }))
const arrow = fc.record({
  id: rarely(fc.constant('link')),
  from: leaf,
  to: fc.oneof(leaf, leaf, fc.constantFrom('f1', 'f2')),
  text: rarely(text),
  kind: rarely(fc.constantFrom('elbow', 'straight', 'curved')),
})
const arrangement = fc
  .tuple(
    fc.constantFrom(
      ...Object.entries(ARRANGE_TARGETS).flatMap(([op, targets]) => [
        { op, to: targets[0] },
        { op, to: targets.at(-1) },
      ]),
    ),
    fc.uniqueArray(anyId, { minLength: 1, maxLength: 3 }),
  )
  .map(([how, ids]) => ({ ...how, ids }))
const call = fc.record({
  shapes: fc.array(shape, { maxLength: 3 }),
  arrows: rarely(fc.array(arrow, { maxLength: 3 }), 2),
  remove: rarely(fc.array(fc.oneof(anyId, fc.constant('link')), { maxLength: 2 })),
  arrange: rarely(fc.oneof(arrangement, fc.constant({ op: 'tidy' })).map((one) => [one])),
  page: rarely(fc.constant('Other'), 20),
})

const START = {
  shapes: [
    { id: 'f1', type: 'frame', x: 0, y: 0, w: 500, h: 200 },
    { id: 'f2', type: 'frame', x: 700, y: 0 },
    { id: 'g1', type: 'group' },
    { id: 'a', in: 'f1', x: 40, y: 40 },
    { id: 'b', in: 'f1', x: 300, y: 40 },
    { id: 'c', in: 'g1', x: 0, y: 400 },
    { id: 'd', in: 'g1', x: 300, y: 400 },
    { id: 'e', x: 700, y: 400 },
  ],
  arrows: [
    { from: 'a', to: 'b' },
    { from: 'c', to: 'd' },
    { id: 'link', from: 'b', to: 'd' },
  ],
}

/** A person's drag, which the board measures only when a call next needs it. */
const drag = fc.record({ id: anyId, x: coordinate, y: coordinate, rotation: fc.constantFrom(0, 0, 0, 1) })

/** The positions that a call gives to plain shapes, unless it says two things of one or moves a group too. */
const settledBy = (shapes) =>
  shapes
    .filter(({ id, x }) => id.length === 1 && x !== undefined)
    .filter(
      (one) => !shapes.some((other) => other !== one && (other.id === one.id || other.type === 'group')),
    )
    .map(({ id, x, y }) => ({ id, x, y }))

async function play(steps) {
  const board = await newBoard(START)
  const tab = await openTab(board)
  let drawn = 0
  for (const { input, dragged } of steps) {
    await tab.settled()
    const held = dragged && tab.records()[`shape:${dragged.id}`]
    if (held) await tab.push([{ ...held, ...dragged, id: held.id }])

    const before = await board.listing()
    const response = await board.request('POST', '/draw', input)
    const { code, detail } = await response.json()
    const after = await board.listing()
    drawn += Number(response.ok)
    // Any other refusal is the commit catching what the call should never have produced.
    expect([undefined, 'bad_input', 'unknown_shape'], detail).toContain(code)
    expect(response.ok || isDeepStrictEqual(after, before), 'a refusal changes nothing').toBe(true)
    const positioned = response.ok && !input.arrange ? settledBy(input.shapes) : []
    expect(positioned.map(({ id }) => after.shapes.find((each) => each.id === id))).toMatchObject(positioned)
    const members = Map.groupBy(after.shapes, (each) => each.in)
    expect(
      after.shapes.filter(({ id, type }) => type === 'group' && !members.has(id)),
      'empty groups',
    ).toEqual([])
    expect(
      after.arrows.filter(({ from, to }) => !from || !to),
      'loose arrows',
    ).toEqual([])
  }
  await tab.settled()
  expect(tab.records()).toEqual(await board.records())
  await expectSound(board)
  return drawn
}

const sequence = fc.array(fc.record({ input: call, dragged: rarely(drag) }), { minLength: 1, maxLength: 10 })

test('any sequence of calls and drags is drawn or refused, and leaves a sound board', async () => {
  let drawn = 0
  const property = fc.asyncProperty(sequence, async (steps) => void (drawn += await play(steps)))
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true })
  expect(drawn).toBeGreaterThan(RUNS)
})
