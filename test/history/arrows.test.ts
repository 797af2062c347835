import { expect, test } from 'vitest'
import { box } from '../support/geometry.ts'
import { expectSound } from '../support/soundness.ts'
import { stage } from '../steering/support.ts'

const ZONE = { id: 'zone', type: 'frame', x: 100, y: 400, w: 800, h: 300 }
const INTO_ZONE = [box('a', 140, 480, { in: 'zone' }), box('b', 600, 480, { in: 'zone' })]
const ARROWS = [
  { from: 'a', to: 'b' },
  { from: 'a', to: 'a' },
]
const parentsOf = (records) => ['a>b', 'a>a'].map((id) => records[`shape:${id}`].parentId)

test("another's arrows leave a frame with their shapes, and do not keep the frame", async () => {
  const { ada, bo, pat } = await stage()
  const { clock } = await ada.draw({ shapes: [ZONE, ...INTO_ZONE] })
  await bo.draw({ arrows: ARROWS })
  const before = await ada.records()

  const { change, undone, left } = await pat.call('undo', { change: clock })
  expect(undone.map(({ id }) => id).toSorted()).toEqual(['a', 'b', 'zone'])
  expect(left).toEqual([])
  const after = await ada.records()
  expect(parentsOf(after)).toEqual(['page:page', 'page:page'])
  await expectSound(ada)

  await pat.call('undo', { change })
  expect(await ada.records()).toEqual(before)
})

test('arrows enter a frame with their shapes, at the same place on the page and in front of them', async () => {
  const { ada, bo, pat } = await stage({ shapes: [ZONE, ...INTO_ZONE] })
  const { clock } = await ada.draw({ shapes: [box('a', 0, 0, { in: '' }), box('b', 400, 0, { in: '' })] })
  await bo.draw({ arrows: ARROWS })
  const { x, y, parentId } = (await ada.records())['shape:a>b']
  expect(parentId).toBe('page:page')

  await pat.call('undo', { change: clock })
  const after = await ada.records()
  expect(parentsOf(after)).toEqual(['shape:zone', 'shape:zone'])
  const [arrow, zone] = [after['shape:a>b'], after['shape:zone']]
  expect([arrow.x + zone.x, arrow.y + zone.y]).toEqual([expect.closeTo(x), expect.closeTo(y)])
  expect(['a', 'b'].filter((id) => after[`shape:${id}`].index >= arrow.index)).toEqual([])
  await expectSound(ada)
})

test('arrows come back in the frame that their shapes have gone into since', async () => {
  const { ada, bo, pat } = await stage({ arrows: ARROWS })
  const { clock } = await ada.draw({ remove: ['a>b', 'a>a'] })
  await bo.draw({ shapes: [ZONE, ...INTO_ZONE] })
  await pat.call('undo', { change: clock })
  expect(parentsOf(await ada.records())).toEqual(['shape:zone', 'shape:zone'])
  await expectSound(ada)
})
