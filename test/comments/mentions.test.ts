import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { withFairy } from '../fairies/support.ts'
import { box } from '../support/geometry.ts'
import { connect } from '../support/mcp.ts'
import { calling } from '../support/model.ts'
import { tokens } from '../support/tokens.ts'
import { commentedBoard, commentsOf, textsOf, waitingOn } from './support.ts'

test('a mentioned agent is sent the thread and the shape, and its answer is in the thread and unread for the asker', async () => {
  const { ada, bo, pat, bea } = await commentedBoard()
  const { text } = await connect()
  const board = ada.id
  const { id } = await bea.call('addComment', { text: 'Is it needed?', shape: 'a' })
  await pat.call('addComment', { text: '@ada, stop and check', replyTo: id })

  expect((await bo.call('inbox')).messages).toEqual([])
  expect(await text('inbox', { board })).toMatch(
    /m1 from person "Pat" about a "Comment on \\"a\\".*: @ada, stop and check\\n.*\\"Bea Lee\\": \\"Is it needed\?\\"/,
  )
  await text('say', { board, replyTo: 'm1', text: 'It is. @Bo and @Bea know' })
  expect(await commentsOf(pat)).toMatchObject([
    {},
    { messages: ['m1'], mentions: ['Ada'] },
    { by: 'Ada', unread: true },
  ])
  expect((await bo.call('inbox')).messages).toEqual([])
  for (const each of [pat, bea])
    await expect.poll(() => waitingOn(each)).toEqual(['Ada: It is. @Bo and @Bea know'])

  await pat.call('addComment', { text: '@Ada sure?', replyTo: id })
  await text('inbox', { board })
  await text('call', { operation: 'addComment', board, input: { text: 'Sure', replyTo: id } })
  expect((await pat.call('listMessages')).messages[0]).toMatchObject({ kind: 'comment', status: 'done' })
})

test("a person's comment on a diff goes to the card's agent unless it mentions someone, and an edit tells only the newly mentioned", async () => {
  const { ada, bo, pat } = await commentedBoard()
  await bo.call('addComment', { text: 'Review', shape: 'diff', line: 1 })
  await pat.call('addComment', { text: '@Bea see', shape: 'diff', line: 1 })
  await pat.call('addComment', { text: 'Why?', shape: 'diff', line: 2, side: 'old' })
  const { id, notes } = await pat.call('addComment', { text: '@Bo @Cy', shape: 'b' })
  await pat.call('updateComment', { id, text: '@Bo @Ada' })

  expect(notes).toEqual(['Nobody here is called "@Cy".'])
  expect((await ada.call('inbox')).messages).toMatchObject([
    { text: 'Comment on "pay.ts" line 2 (removed) "post(order)": Why?' },
    { words: '@Bo @Ada' },
  ])
  expect((await bo.call('inbox')).messages).toMatchObject([{ words: '@Bo @Cy' }])
})

test('a comment is kept when its message is refused, and its author is told', async () => {
  const { ada, pat } = await commentedBoard()
  await ada.sql(
    `WITH RECURSIVE counted (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM counted WHERE i < ${LIMITS.queuedMessages})
     INSERT INTO messages (sender, sender_kind, recipient, text, shapes, stop, at) SELECT 'Pat', 'person', 'Ada', 'Go', '[]', 0, 1 FROM counted`,
  )
  await ada.sql("INSERT INTO deliveries (message, agent) SELECT n, 'Ada' FROM messages")
  const { notes } = await pat.call('addComment', { text: '@Ada @Bo look', shape: 'a' })
  expect(notes).toEqual([expect.stringMatching(/^Ada was not told. 200 messages wait/)])
  expect(await commentsOf(pat)).toMatchObject([{ messages: ['m201'] }])
})

test('Home lists my unread mentions and the open asks, until they are read, taken back, answered or trashed', async () => {
  const { ada, pat, bea } = await commentedBoard()
  const ids = []
  for (const text of ['@Bea Lee read', '@Bea Lee edited', '@Bea Lee deleted', '@Bea Lee kept', '@Pat myself'])
    ids.push((await pat.call('addComment', { text, shape: 'a' })).id)
  for (const question of ['Answered?', 'Open?']) await ada.call('createAsk', { question })
  await expect.poll(() => waitingOn(bea)).toHaveLength(6)

  await bea.call('readMentions', { id: ids[0] })
  await pat.call('updateComment', { id: ids[1], text: 'Nobody' })
  await pat.call('deleteComment', { id: ids[2] })
  await pat.call('answerAsk', { id: 'a1', answer: 'Yes' })
  await expect.poll(() => waitingOn(bea)).toEqual(['Pat: @Bea Lee kept', 'Ada: Open?'])
  expect(await waitingOn(pat)).toEqual(['Ada: Open?'])
  expect((await bea.call('listWaiting')).mentions[0].url).toMatch(`/b/${ada.id}?comment=${ids[3]}`)
  await pat.call('fileBoard', { trashed: true })
  expect(await waitingOn(bea)).toEqual([])
})

test('scene has the newest open threads within its budget, and listComments pages through the rest', async () => {
  const { ada, pat } = await commentedBoard()
  const { text } = await connect()
  for (let n = 1; n <= 40; n++)
    await pat.call('addComment', {
      text: `Finding ${n}. ${'Far too slow. '.repeat(40)}`,
      shape: n > 1 ? 'a' : 'b',
    })
  await pat.call('updateComment', { id: 'c40', resolved: true })

  for (const budget of [100, 300, 1000, 4000])
    expect(tokens(await ada.text({ budget }))).toBeLessThanOrEqual(budget)
  const whole = await ada.text()
  expect(whole).toMatch(
    /\ncomment c39 about a by "Pat": "Finding 39[^]*\n\d+ open threads not shown: call listComments.$/,
  )
  expect(whole).not.toContain('Finding 40')
  expect((await ada.text({ ids: ['b'] })).match(/Finding \d+/g)).toEqual(['Finding 1'])

  const list = (input) => text('call', { operation: 'listComments', board: ada.id, input })
  const first = await list({})
  const rest = await list({ cursor: /cursor "(c\d+)"/.exec(first)[1] })
  expect((first + rest).match(/Finding \d+/g)).toEqual(
    Array.from({ length: 40 }, (_, n) => `Finding ${n + 1}`),
  )
  expect(await text('help', { topic: 'comments' })).toContain('addComment')
})

test('a fairy starts a thread, and answers in each that mentioned it while it worked', async () => {
  const review = calling('call', { operation: 'addComment', input: { shape: 'b', text: 'No retry' } })
  const { ada, pat, name } = await withFairy([review, 'Reviewed.', 'Reviewed.'])
  await ada.draw({ shapes: [box('a', 0, 0), box('b', 400, 0)] })
  const threads = await Promise.all(
    ['a', 'b'].map((shape) => pat.call('addComment', { text: `@${name} review`, shape })),
  )
  for (const { id } of threads)
    await expect.poll(() => textsOf(pat, { thread: id })).toEqual([`@${name} review`, 'Reviewed.'])
  expect(await commentsOf(pat, { shape: 'b' })).toContainEqual(
    expect.objectContaining({ text: 'No retry', by: name }),
  )
})
