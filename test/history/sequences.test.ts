import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { agent, person } from '../support/http.ts'
import { expectSound } from '../support/soundness.ts'

const box = fc.constantFrom('a', 'b', 'c', 'd')
const frame = fc.constantFrom('f', 'g')
const place = { x: fc.integer({ min: -600, max: 600 }), y: fc.integer({ min: -600, max: 600 }) }
const shape = (fields: Record<string, fc.Arbitrary<unknown>>) =>
  fc.record(fields).map((each) => ({ shapes: [{ ...each }] }))

const call = fc.oneof(
  shape({ id: box, ...place }),
  shape({ id: box, text: fc.constantFrom('One', 'A longer label'), ...place }),
  shape({ id: box, color: fc.constantFrom('red', 'green') }),
  shape({ id: frame, type: fc.constant('frame'), ...place }),
  shape({ id: fc.oneof(box, frame), in: frame }),
  shape({ id: box, in: fc.constant('team') }).map(({ shapes }) => ({
    shapes: [{ id: 'team', type: 'group' }, ...shapes],
  })),
  fc.tuple(box, box).map(([from, to]) => ({ arrows: [{ from, to }] })),
  fc.tuple(box, box).map(([from, to]) => ({ arrows: [{ id: 'link', from, to }] })),
  fc.oneof(box, frame, fc.constant('link')).map((id) => ({ remove: [id] })),
)
const steps = fc.array(fc.tuple(fc.constantFrom('Ada', 'Bo'), call), { minLength: 12, maxLength: 12 })
const START = {
  shapes: [
    ...['a', 'b', 'c'].map((id, i) => ({ id, x: 300 * i, y: 0 })),
    { id: 'f', type: 'frame', x: 0, y: 300 },
  ],
}

const RUNS = await fc.sample(steps, { seed: 23, numRuns: 20 })

// In these, work on a record cancels out, or someone else has already taken it back.
test.each([1, 14, 16, 19])(
  "random edits by two agents, run %i: an undo spares the other's shapes, and can itself be undone",
  async (run) => {
    const board = await newBoard()
    const pat = board.as(await person('Pat'))
    await pat.draw(START)
    const states = new Map([[1, await board.records()]])
    for (const [name, input] of RUNS[run]) {
      // Some of them are refused, such as an arrow to a shape that is not there.
      const response = await board.as(agent(name)).send('draw', input)
      expect(response.status).toBeLessThan(500)
      if (response.ok) states.set((await response.json()).clock, await board.records())
    }
    const clocks = [...states.keys()]
    const { shapes, arrows } = await board.listing()
    const bos = [...shapes, ...arrows].filter(({ madeBy }) => madeBy === 'Bo').map(({ id }) => id)

    const { change, undone } = await pat.call('undo', { agent: 'Ada' })
    expect(undone.filter(({ id, how }) => how === 'removed' && bos.includes(id))).toEqual([])
    await expectSound(board)
    if (change) await pat.call('undo', { change })
    for (const clock of clocks.toReversed()) {
      expect(await board.records(), `at clock ${clock}`).toEqual(states.get(clock))
      expect((await pat.call('undo', { change: clock })).left).toEqual([])
    }
  },
)
