import { expect, test } from 'vitest'
import { box } from '../support/geometry.ts'
import { person, refusal } from '../support/http.ts'
import { stage } from '../steering/support.ts'

test('a receipt lists what an agent and its workers read, made, changed and removed', async () => {
  const { ada, bo, pat } = await stage({
    shapes: [{ id: 'zone', type: 'frame', x: 0, y: 400, w: 600, h: 300 }],
  })
  await bo.scene({ ids: ['a'] })
  await bo.scene({ ids: ['a'] })
  await bo.draw({ shapes: [box('c', 40, 450, { in: 'zone' })], arrows: [{ from: 'a', to: 'c' }] })
  await bo.draw({ shapes: [{ id: 'c', text: 'C', x: 60 }], remove: ['b'], as: 'w' })
  await ada.draw({ shapes: [{ id: 'zone', x: 1000 }] })
  await pat.call('undo', { change: 4, shapes: ['b'] })

  const { entries } = await pat.call('receipt', { by: 'Bo' })
  expect(entries).toMatchObject([
    { kind: 'change', by: 'Bo/w', change: 4, made: 0, removed: 1, undone: false },
    { kind: 'change', by: 'Bo', change: 3, made: 2, changed: 0, removed: 0 },
    { kind: 'reading', operation: 'scene', read: 1, shapes: [{ id: 'a' }] },
  ])
  const [second, first] = entries.map(({ shapes }) =>
    Object.fromEntries(shapes.map((each) => [each.id, each])),
  )
  expect(second).toMatchObject({
    b: { fate: 'removed', before: { x: 400 }, undone: true },
    c: {
      before: { text: '', x: 40, y: 450, in: 'zone' },
      after: { text: 'C', x: 60, y: 450 },
      summary: 'text "" → "C", place 40,450 → 60,450, size 100x60 → 120x64',
      undone: false,
    },
  })
  expect(first['a>c']).toMatchObject({ fate: 'made', after: { from: 'a', to: 'c' } })
  expect((await bo.call('receipt')).entries).toEqual(entries)
})

test('a receipt pages through its entries, and through the shapes of one change', async () => {
  const many = Array.from({ length: 25 }, (_, i) => box(`n${i}`, 200 * i, 300))
  const { ada } = await stage({ shapes: many })
  for (const id of ['a', 'b']) await ada.scene({ ids: [id] })
  async function pagesOf(input: object) {
    const pages = [await ada.call('receipt', { ...input })]
    for (let cursor; (cursor = pages.at(-1)!.cursor);)
      pages.push(await ada.call('receipt', { ...input, cursor }))
    return pages.flatMap(({ entries }) => entries)
  }
  const entries = await pagesOf({ limit: 1 })
  expect(entries.map(({ shapes }) => shapes[0].id)).toEqual(['b', 'a', 'n0', 'a'])
  expect(entries[2].shapes).toHaveLength(8)
  const shapes = (await pagesOf({ change: 2, limit: 10 })).flatMap((entry) =>
    entry.shapes.map(({ id }) => id),
  )
  expect(shapes).toEqual(many.map(({ id }) => id))
  expect((await refusal(ada.send('receipt', { cursor: 'next' }))).field).toBe('cursor')
})

test('each shape belongs to the agent that touched it last, and not to a person of the same name', async () => {
  const { ada, bo } = await stage({ shapes: [box('c', 0, 300)] })
  await bo.draw({ shapes: [{ id: 'b', text: 'B' }] })
  await ada.as(await person('Ada')).draw({ shapes: [{ id: 'c', text: 'C' }] })
  expect((await ada.call('listAuthors')).authors).toEqual([
    { name: 'Ada', changes: 2, records: ['shape:a'] },
    { name: 'Bo', changes: 1, records: ['shape:b'] },
  ])
  await bo.call('undo', { agent: 'Bo' })
  expect((await ada.call('listAuthors')).authors.map(({ records }) => records)).toEqual([
    ['shape:a', 'shape:b'],
    [],
  ])
})
