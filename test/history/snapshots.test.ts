import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { box } from '../support/geometry.ts'
import { refusal } from '../support/http.ts'
import { expectSound } from '../support/soundness.ts'
import { stage, texts } from '../steering/support.ts'

test('a snapshot outlasts a restart, compares, and is restored as one change that undo takes back', async () => {
  const { ada, bo, pat } = await stage({ arrows: [{ from: 'a', to: 'b' }] })
  const earlier = await ada.records()
  expect(await pat.call('takeSnapshot', { name: 'Before / after' })).toMatchObject({ id: 's1', shapes: 3 })
  await bo.draw({ shapes: [{ id: 'a', text: 'API' }], remove: ['b'] })
  await bo.draw({ page: 'More', shapes: [box('c', 0, 0)] })
  const later = await ada.records()
  await pat.call('takeSnapshot', { name: 'Later' })
  await ada.evict()

  const compared = await pat.call('compareSnapshot', { snapshot: 'before / AFTER' })
  expect(compared).toMatchObject({ made: 1, changed: 1, removed: 2 })
  expect(compared.shapes[0]).toMatchObject({ id: 'a', before: { text: '' }, after: { text: 'API' } })

  const { change, created } = await pat.call('restoreSnapshot', { snapshot: 's1' })
  expect(created.toSorted()).toEqual(['a>b', 'b'])
  expect(await ada.records()).toEqual(earlier)
  expect(await pat.call('compareSnapshot', { snapshot: 's1', to: 'Later' })).toEqual(compared)
  expect(texts(await bo.call('inbox'))).toEqual([expect.stringContaining('"Pat" restored the snapshot')])
  expect((await pat.call('restoreSnapshot', { snapshot: 's1' })).change).toBeUndefined()

  expect((await pat.call('undo', { change })).left).toEqual([])
  expect(await ada.records()).toEqual(later)
  await expectSound(ada)
})

test('names are unique, the number is limited, and deleting one makes room', async () => {
  const { ada, pat } = await stage()
  const codeOf = async (name: string) => (await refusal(pat.send('takeSnapshot', { name }))).code
  for (let i = 1; i <= LIMITS.snapshots; i++) await pat.call('takeSnapshot', { name: `Draft ${i}` })
  expect([await codeOf('draft 1'), await codeOf('s7'), await codeOf('More')]).toEqual([
    'taken',
    'bad_input',
    'too_large',
  ])
  expect((await refusal(ada.send('deleteSnapshot', { snapshot: 's1' }))).status).toBe(403)
  await pat.call('deleteSnapshot', { snapshot: 'Draft 1' })
  expect(await ada.sql('SELECT 1 FROM snapshot_records WHERE snapshot = 1')).toEqual([])
  expect((await refusal(pat.send('restoreSnapshot', { snapshot: 's1' }))).status).toBe(404)
  await pat.call('takeSnapshot', { name: 'More' })
  expect((await ada.call('listSnapshots')).snapshots[0]).toMatchObject({ id: 's21', name: 'More', by: 'Pat' })
})

test("a fence holds against an agent's restore", async () => {
  const { ada, pat } = await stage()
  await ada.call('takeSnapshot', { name: 'Start' })
  await pat.draw({ shapes: [box('c', 0, 300)] })
  await pat.call('setFence', { agent: 'Ada', shapes: ['a'] })
  expect((await refusal(ada.send('restoreSnapshot', { snapshot: 'Start' }))).code).toBe('fenced')
  expect(await ada.shapes()).toHaveProperty('c')
})
