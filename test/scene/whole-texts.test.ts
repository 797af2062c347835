import { expect, test } from 'vitest'
import { describeTextChange } from '../../protocol/text-changes.ts'
import { indexed, uniqueWord } from '../library/support.ts'
import { newBoard } from '../support/board.ts'
import { json, refusal } from '../support/http.ts'

const filler = (length: number) => 'Some plain words here.\n'.repeat(length / 23)

test('query and search find words anywhere in a long card, and no longer once they are gone', async () => {
  const [first, cut, last] = [uniqueWord(), uniqueWord(), uniqueWord()]
  // The second lies across the end of the first passage.
  const text =
    `${first} ${filler(99_990)}`.slice(0, 99_995) + ` ${cut} ${filler(150_000)}The last is ${last}.`
  const board = await newBoard({ shapes: [{ id: 'long', type: 'markdown', text }, { id: 'other' }] })
  const found = async (q: string) => (await board.call('search', { q })).results
  await indexed(board)
  expect(await board.text({ query: last.toUpperCase() })).toMatch(/^long markdown/m)
  expect(await found(last)).toMatchObject([{ shape: 'long', text: `The last is ${last}.` }])
  for (const [q, hits] of [
    [cut, 1],
    [`${first} ${last.slice(0, -2)}`, 1],
    [`${last} ${uniqueWord()}`, 0],
  ])
    expect(await found(q)).toHaveLength(hits)
  expect((await board.shapes()).long.cut).toBe(true)

  await board.draw({ shapes: [{ id: 'long', edit: { old: last, new: 'gone' } }] })
  await indexed(board)
  expect([await found(last), await board.text({ query: last })]).toEqual([
    [],
    expect.stringContaining('Nothing matches.'),
  ])
  const code = "editor.updateShape({ id: 'shape:long', type: 'markdown', props: { text: 'Short' } })"
  expect((await refusal(board.send('exec', { code }))).detail).toContain('only the start of its text')
})

test('a receipt, a comparison and a reading since name the words that changed, in notes and long cards', async () => {
  const policy = (days: number, lead: string) =>
    `${lead}Refunds are paid within ${days} days of the request, by the same means as the order.`
  const drawn = (days: number) => ({
    shapes: [
      { id: 'note', type: 'note', text: policy(days, filler(300)) },
      { id: 'card', type: 'markdown', title: `Policy ${days}`, text: policy(days, filler(20_000)) },
    ],
  })
  const board = await newBoard(drawn(30))
  const { clock: since } = await board.call('takeSnapshot', { name: 'Before' })
  const { clock: change } = await board.draw(drawn(3))
  const words =
    'text "…are paid within 30 days of the request,…" → "…are paid within 3 days of the request,…"'
  const summaries = ({ shapes }) => Object.fromEntries(shapes.map(({ id, summary }) => [id, summary]))
  const expected = { note: words, card: `title "Policy 30" → "Policy 3", ${words}` }
  expect(summaries((await board.call('receipt', { change })).entries[0])).toEqual(expected)
  expect(summaries(await board.call('compareSnapshot', { snapshot: 'Before' }))).toEqual(expected)
  expect((await board.text({ since })).split(words)).toHaveLength(3)
})

test.each([
  ['DB', 'Orders DB', '"DB" → "Orders DB"'],
  ['', 'New', '"" → "New"'],
  ['退款需要三十天', '退款需要三天', '"退款需要三十天" → "退款需要三天"'],
  [
    `a ${'word '.repeat(20)}b`,
    `c ${'word '.repeat(20)}d`,
    '"a word word word word…" → "c word word word word…" and "…word word word word b" → "…word word word word d"',
  ],
])('the change from %j to %j is told by its words', (before, after, told) => {
  expect(describeTextChange(before, after)).toBe(told)
})

test('an id with a comma is read by ids, and other ids can still be joined with commas', async () => {
  const board = await newBoard({
    shapes: ['Paris, France', 'a', 'b', 'c', 'a,b'].map((id) => ({ id, text: `Text of ${id}.` })),
  })
  const read = async (query: string) =>
    (await json(board.request('GET', `/scene?${query}`))).text.match(/(?<=Text of )[^.]+/g)
  expect(await read('ids=Paris,%20France')).toEqual(['Paris, France'])
  expect(await read('ids=a%2Cb')).toEqual(['a,b'])
  expect(await read('ids=a%2Cc')).toEqual(['a', 'c'])
  expect(await read('ids=a,b&ids=c')).toEqual(['a,b', 'c'])
  expect(String(await board.export('svg', { ids: ['Paris, France'] }))).toContain('France')
  await board.call('pin', { shapes: ['a,b', 'a'], reason: 'First' })
  expect((await board.call('unpin', { shapes: ['a,b'] })).unpinned).toEqual(['a,b'])
})
