import { expect, test } from 'vitest'
import { describeChanges } from '../../cli/merge/describe-changes.ts'
import { mergeDrawings } from '../../cli/merge/merge-drawings.ts'
import { metadataOf, parseDrawing, stableText } from '../../cli/mirror/drawing.ts'
import { importInto } from '../import/support.ts'
import { newBoard } from '../support/board.ts'
import { revertMigrationsAfter } from '../support/migrations.ts'
import { commentedBoard, commentsOf, textsOf } from './support.ts'

const fileOf = async (board) => parseDrawing(await board.export('tldr'), 'a.tldr')
const load = (board, file, replace = true) => importInto(board, 'a.tldr', stableText(file), { replace })
const threadsOf = async (board) => metadataOf(await fileOf(board)).threads

async function cloneOf(board) {
  const clone = (await newBoard()).as(board.headers)
  await load(clone, await fileOf(board))
  return clone
}

test("a board's file has its threads, with no times or ids, and reading or loading it changes nothing", async () => {
  const { ada, pat, bea } = await commentedBoard()
  await pat.call('addComment', { text: '@Bea why?', shape: 'a', x: 5, y: 6 })
  await ada.call('addComment', { text: 'Gone', shape: 'b' })
  await ada.call('addComment', { text: 'Here', x: 1, y: 2 })
  await pat.call('updateComment', { id: 'c3', resolved: true })
  await ada.draw({ remove: ['b'] })
  const threads = await threadsOf(pat)
  expect(Object.values(threads).map(({ comments, ...place }) => [place, ...Object.values(comments)])).toEqual(
    expect.arrayContaining([
      [
        { shape: 'shape:a', x: 5, y: 6 },
        { order: 0, by: 'Pat', text: '@Bea why?' },
      ],
      [{ shape: 'shape:b' }, { order: 0, by: 'Ada', isAgent: true, text: 'Gone' }],
      [
        { page: 'page:page', x: 1, y: 2, resolved: true },
        { order: 0, by: 'Ada', isAgent: true, text: 'Here' },
      ],
    ]),
  )

  const { updatedAt } = await pat.call('getBoard')
  await bea.call('readMentions', { id: 'c1' })
  expect((await pat.call('getBoard')).updatedAt).toBe(updatedAt)
  const before = await commentsOf(pat)
  await load(pat, await fileOf(pat))
  expect(await commentsOf(pat)).toEqual(before)
  expect(await threadsOf(await cloneOf(pat))).toEqual(threads)
})

test('comments from two clones merge with no conflict, and only an owner can lose one by loading a file', async () => {
  const { ada, pat } = await commentedBoard()
  await pat.call('addComment', { text: 'Why?', shape: 'a' })
  const [base, clone] = [await fileOf(pat), await cloneOf(pat)]
  for (const [board, side] of [
    [pat, 'Ours'],
    [clone, 'Theirs'],
  ]) {
    await board.call('addComment', { text: `${side} reply`, replyTo: 'c1' })
    await board.call('addComment', { text: `${side} thread`, shape: 'b' })
    await board.call('updateComment', { id: 'c1', resolved: true })
  }
  const ours = await fileOf(pat)
  expect(describeChanges(base, ours).toSorted()).toEqual([
    expect.stringMatching(/^\+ comment on .* by "Pat": "Ours reply"/),
    expect.stringMatching(/^\+ comment on .* by "Pat": "Ours thread"/),
    expect.stringMatching(/^~ thread on .* resolved/),
  ])
  const { drawing, conflicts } = mergeDrawings({ base, ours, theirs: await fileOf(clone) })
  expect(conflicts).toEqual([])
  for (const board of [pat, clone]) await load(board, drawing)
  expect(await threadsOf(pat)).toEqual(metadataOf(drawing).threads)
  expect(await textsOf(pat, { thread: 'c1' })).toEqual(await textsOf(clone, { thread: 'c1' }))
  expect(await commentsOf(pat)).toHaveLength(5)

  for (const [board, text] of [
    [pat, 'Ours'],
    [clone, 'Theirs'],
  ])
    await board.call('updateComment', { id: 'c1', text })
  expect(
    mergeDrawings({ base: drawing, ours: await fileOf(pat), theirs: await fileOf(clone) }).conflicts,
  ).toEqual(['Merge conflict: both sides changed a comment. Ours: "Ours". Theirs: "Theirs".'])

  await load(ada, base, false)
  expect(await commentsOf(pat)).toHaveLength(5)
  await load(pat, base)
  expect(await commentsOf(pat)).toMatchObject([{ text: 'Why?', resolved: false }])
})

test('comments on a diff become threads, the same ones from the old table as from an old file', async () => {
  const { ada, pat } = await commentedBoard()
  const blank = await fileOf(pat)
  await pat.call('sendMessage', { text: 'Comment on…', to: 'Ada' })
  for (const text of ['From a file', 'Three times']) await ada.call('sendMessage', { text, replyTo: 'm1' })
  const line = { path: 'pay.ts', line: 2, side: 'new', code: 'retry(post, order)' }
  await revertMigrationsAfter(ada, 14)
  for (const [text, message, replies] of [
    ['How often?', 1, '\'[{"by":"Ada","text":"From a file"}]\''],
    ['Old', 0, 'NULL'],
  ])
    await ada.sql(
      `INSERT INTO card_comments (shape, path, line, side, code, text, author, message, replies) VALUES ('shape:diff', ?, ?, ?, ?, ?, 'Pat', ?, ${replies})`,
      ...[...Object.values(line), text, message],
    )
  await ada.evict()

  const replies = ['From a file', 'Three times'].map((text) => ({ by: 'Ada', text }))
  const old = [
    { ...line, by: 'Pat', text: 'How often?', replies },
    { ...line, by: 'Pat', text: 'Old', replies: [] },
  ]
  expect((await pat.call('getCardState', { id: 'diff' })).comments).toMatchObject([
    { ...old[0], message: 'm1' },
    { ...old[1], message: 'm0' },
  ])

  const comments = Object.fromEntries(
    old.map((each, order) => [`key${order}`, { ...each, order, shape: 'shape:diff' }]),
  )
  const records = blank.records.map((record) =>
    record.typeName === 'document' ? { ...record, meta: { drawroom: { comments } } } : record,
  )
  const clone = (await newBoard()).as(pat.headers)
  await load(clone, { ...blank, records })
  expect(await threadsOf(pat)).toMatchObject(await threadsOf(clone))
  expect(await textsOf(clone)).toEqual(await textsOf(pat))

  await ada.call('sendMessage', { text: 'Or four', replyTo: 'm1' })
  await pat.call('updateComment', { id: 'c1', text: 'How often, then?' })
  expect(await textsOf(pat)).toEqual(['How often, then?', 'From a file', 'Three times', 'Or four', 'Old'])
})
