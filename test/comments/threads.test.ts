import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { uniqueWord } from '../library/support.ts'
import { DIFF } from '../support/cards.ts'
import { refusal } from '../support/http.ts'
import { CODE, commentedBoard, commentsOf, textsOf } from './support.ts'

test('a thread is on a shape, a line or a point, and takes replies until it is resolved', async () => {
  const { ada, pat } = await commentedBoard()
  const { id } = await pat.call('addComment', { text: '<b>Why?</b>', shape: 'a' })
  await ada.call('addComment', { text: 'Slow', shape: 'code', line: 3 })
  await ada.call('addComment', { text: 'Gap', x: 0, y: -40.4 })
  const reply = await ada.call('addComment', { text: 'Because', replyTo: id })
  await pat.call('addComment', { text: 'Thanks', replyTo: reply.id })

  expect(await commentsOf(pat)).toMatchObject([
    { id, text: '<b>Why?</b>', by: 'Pat', byKind: 'person', isYours: true, shape: 'a', resolved: false },
    { text: 'Because', by: 'Ada', byKind: 'agent', replyTo: id },
    { text: 'Thanks', replyTo: id },
    { shape: 'code', line: 3, code: 'send(order)' },
    { page: 'page:page', x: 0, y: -40 },
  ])

  const { comments } = await ada.call('updateComment', { id: reply.id, resolved: true })
  expect(comments[0]).toMatchObject({ id, resolved: true, resolvedBy: 'Ada' })
  expect(await textsOf(pat, { resolved: false })).toEqual(['Slow', 'Gap'])
  expect(await textsOf(pat, { shape: 'code' })).toEqual(['Slow'])
  await ada.call('addComment', { text: 'Done', replyTo: id })
  expect(await textsOf(pat, { resolved: true })).toHaveLength(4)
  await pat.call('addComment', { text: 'Not quite', replyTo: id })
  expect(await textsOf(pat, { resolved: true })).toEqual([])
})

test('a place that is not on the board is refused, with what there is', async () => {
  const { ada, pat } = await commentedBoard()
  await ada.draw({
    shapes: [{ id: 'two', type: 'diff', text: DIFF + DIFF.replaceAll('pay.ts', 'tax.ts'), x: 0, y: 900 }],
  })
  for (const [place, detail] of [
    [{}, /Say what the comment is on/],
    [{ shape: 'nothing' }, /^shape: /],
    [{ x: 3 }, /^y: missing/],
    [{ x: 3, y: 3, page: 'Other' }, /^page: /],
    [{ line: 1 }, /^shape: missing/],
    [{ shape: 'a', line: 1 }, /not a card/],
    [{ shape: 'code', line: 4 }, /has only 3 lines/],
    [{ shape: 'diff', line: 3 }, /no line 3. It has 1-2 of "pay.ts"/],
    [{ shape: 'diff', line: 1, side: 'old' }, /no removed line 1. It has 2 of/],
    [{ shape: 'two', line: 1 }, /^path: missing. Line 1 is in "pay.ts", "tax.ts"/],
    [{ replyTo: 'c9' }, /^replyTo: there is no comment/],
    [{ shape: 'a', text: 'x'.repeat(LIMITS.commentLength + 1) }, /^text: /],
  ])
    expect((await refusal(pat.send('addComment', { text: 'Here', ...place }))).detail).toMatch(detail)
  for (const line of [
    { path: 'pay.ts', line: 99 },
    { path: 'other.ts', line: 1 },
  ])
    expect((await refusal(pat.send('commentOnCard', { id: 'diff', text: 'Here', ...line }))).status).toBe(400)
  expect([await commentsOf(pat), (await ada.call('inbox')).messages]).toEqual([[], []])
})

test('a thread follows its line, and outlasts the line and the shape', async () => {
  const { ada, pat } = await commentedBoard()
  const long = `${'// padding\n'.repeat(1000)}${CODE}`
  await pat.call('addComment', { text: 'Slow', shape: 'code', line: 3 })
  await ada.draw({ shapes: [{ id: 'code', text: long }] })
  expect(await commentsOf(pat)).toMatchObject([{ line: 1003 }])
  await ada.draw({ shapes: [{ id: 'code', text: 'queue(order)' }] })
  expect(await commentsOf(pat)).toMatchObject([{ line: 3, outdated: true }])

  const { clock } = await ada.draw({ remove: ['code'] })
  await ada.call('addComment', { text: 'Removed it', replyTo: 'c1' })
  expect(await commentsOf(pat)).toMatchObject([{ shape: 'code', label: 'send.ts', removed: true }, {}])
  expect(await ada.text()).toContain('comment c1 about code (no longer on the board)')
  await ada.call('undo', { change: clock })
  expect((await commentsOf(pat))[0].removed).toBeUndefined()
})

test("only its author or an owner changes a comment, and deleting one keeps others' replies and can be undone", async () => {
  const { ada, bo, pat } = await commentedBoard()
  const { id } = await ada.call('addComment', { text: 'First', shape: 'a' })
  const reply = await bo.call('addComment', { text: 'Second', replyTo: id })
  for (const [name, input] of [
    ['updateComment', { text: 'Mine', resolved: true }],
    ['deleteComment', {}],
  ])
    expect((await refusal(bo.send(name, { id, ...input }))).status).toBe(403)
  await pat.call('updateComment', { id, text: 'Edited' })
  expect((await commentsOf(bo))[0]).toMatchObject({
    text: 'Edited',
    by: 'Ada',
    editedBy: 'Pat',
    resolved: false,
  })

  expect((await ada.call('deleteComment', { id })).comments).toMatchObject([
    { id: reply.id, thread: id, shape: 'a' },
  ])
  await pat.call('deleteComment', reply)
  expect(await commentsOf(pat)).toEqual([])
  expect((await refusal(bo.send('restoreComment', reply))).status).toBe(404)
  await ada.call('restoreComment', { id })
  expect(await textsOf(pat)).toEqual(['Edited'])

  await ada.sql('UPDATE comments SET deleted_at = 1 WHERE deleted_at')
  await ada.hastenJobs('deletedComments')
  await expect.poll(() => ada.sql('SELECT text FROM comments')).toEqual([{ text: 'Edited' }])
})

test('a repeat under one key is one comment and one message, even at the same moment', async () => {
  const { ada, pat } = await commentedBoard()
  const send = () => pat.send('addComment', { text: '@Ada look', shape: 'a' }, { 'idempotency-key': 'once' })
  const replies = await Promise.all([send(), send()].map(async (reply) => (await reply).json()))
  expect(replies).toEqual([{ id: 'c1' }, { id: 'c1' }])
  expect([(await commentsOf(pat)).length, (await ada.call('inbox')).messages.length]).toEqual([1, 1])
})

test('a thread and a board take comments up to their limits, and an answer past them is still a message', async () => {
  const { ada, pat } = await commentedBoard()
  await pat.call('addComment', { text: '@Ada look', shape: 'a' })
  await pat.call('addComment', { text: 'Other', shape: 'b' })
  const fill = (thread: number, more: number) =>
    ada.sql(
      `WITH RECURSIVE counted (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM counted WHERE i < ?2)
       INSERT INTO comments (thread, key, position, text, author) SELECT ?1, i, i, 'Filler', 'Pat' FROM counted`,
      ...[thread, more],
    )
  await fill(1, LIMITS.threadComments - 2)
  await pat.call('addComment', { text: 'Last', replyTo: 'c1' })
  expect((await refusal(pat.send('addComment', { text: 'More', replyTo: 'c1' }))).detail).toMatch(
    /thread has 100/,
  )
  await ada.call('sendMessage', { text: 'Looked', replyTo: 'm1' })
  expect((await textsOf(pat, { thread: 'c1' })).at(-1)).toBe('Last')

  await fill(2, LIMITS.comments - LIMITS.threadComments - 2)
  await pat.call('addComment', { text: 'Last', shape: 'a' })
  expect(await refusal(pat.send('addComment', { text: 'More', shape: 'a' }))).toMatchObject({ status: 413 })
})

test('search follows a comment as it is edited, deleted and brought back', async () => {
  const { ada, pat } = await commentedBoard()
  const [first, second] = [uniqueWord(), uniqueWord()].map((word) => word + word)
  const found = async (q: string) => (await pat.call('search', { q })).results
  const { id } = await ada.call('addComment', { text: `Slow\nIt is ${first}`, shape: 'a' })
  await expect
    .poll(() => found(first))
    .toMatchObject([
      {
        comment: id,
        label: 'Slow',
        text: `It is ${first}`,
        url: expect.stringContaining(`/b/${ada.id}?comment=${id}`),
      },
    ])
  for (const [name, input, counts] of [
    ['updateComment', { text: second }, [0, 1]],
    ['deleteComment', {}, [0, 0]],
    ['restoreComment', {}, [0, 1]],
  ]) {
    await ada.call(name, { id, ...input })
    await expect.poll(async () => [(await found(first)).length, (await found(second)).length]).toEqual(counts)
  }
})
