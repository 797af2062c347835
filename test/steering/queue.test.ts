import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { agent, json, refusal } from '../support/http.ts'
import { revertMigrationsAfter } from '../support/migrations.ts'
import { openTab } from '../support/tab.ts'
import { stage, texts } from './support.ts'

test('a message is queued, delivered and done, its answer is beside it, and tabs are told', async () => {
  const { ada, pat, steer, statusOf } = await stage()
  const tab = await openTab(pat, { headers: pat.headers })
  const id = await steer('Make it blue', 'ada', { shapes: ['a'] })
  expect(await statusOf(id)).toBe('queued')
  await ada.evict()
  expect((await ada.call('inbox')).messages).toMatchObject([
    { id, from: 'Pat', text: 'Make it blue', shapes: ['a'] },
  ])
  expect(await statusOf(id)).toBe('delivered')
  await ada.call('sendMessage', { text: 'Done', replyTo: id })
  expect((await pat.call('listMessages')).messages).toMatchObject([
    { text: 'Done', replyTo: id, to: 'people' },
    { id, status: 'done' },
  ])
  await expect.poll(() => tab.topics).toContain('messages')
})

test('of consumers that claim at once, one gets the message; it comes again in order, then fails', async () => {
  const { ada, steer, statusOf, endLeases } = await stage()
  const id = await steer('One')
  await steer('Two')
  const replies = await Promise.all(Array.from({ length: 6 }, () => ada.call('inbox')))
  expect(replies.flatMap(texts)).toEqual(['One', 'Two'])
  for (let attempt = 2; attempt <= LIMITS.deliveries; attempt++) {
    await endLeases()
    expect((await ada.call('inbox')).messages).toMatchObject([{ text: 'One', attempt }, { text: 'Two' }])
  }
  await endLeases()
  expect([texts(await ada.call('inbox')), await statusOf(id)]).toEqual([[], 'failed'])
})

test('a message to all reaches each agent but its sender, newcomers too, until it ages out', async () => {
  const { ada, bo, steer, statusOf } = await stage()
  await ada.call('sendMessage', { text: 'From Ada' })
  const id = await steer('For all', null)
  expect(texts(await bo.call('inbox'))).toEqual(['From Ada', 'For all'])
  expect(texts(await ada.call('inbox', { as: 'helper' }))).toEqual([])
  expect(texts(await ada.call('inbox'))).toEqual(['For all'])
  await ada.call('inbox', { release: [id] })
  await bo.call('inbox', { release: [id] })
  await ada.sql('UPDATE deliveries SET expires_at = 1')
  expect([texts(await ada.call('inbox')), await statusOf(id)]).toEqual([[], 'failed'])
})

test("an agent's answer goes to the agent that asked, and nobody acks another's message", async () => {
  const { ada, bo, statusOf } = await stage()
  const { id } = await ada.call('sendMessage', { text: 'Check it', to: 'Bo' })
  expect(await refusal(ada.send('inbox', { ack: [id] }))).toMatchObject({ status: 404, field: 'ack' })
  await bo.call('sendMessage', { text: 'I cannot', replyTo: id, failed: true })
  expect((await ada.call('inbox')).messages).toMatchObject([{ from: 'Bo', replyTo: id }])
  expect(await statusOf(id)).toBe('failed')
})

test('a message to "all" or to a person makes no agent of that name', async () => {
  const { ada, pat, steer } = await stage()
  await steer('Hello', 'all')
  await ada.call('sendMessage', { text: 'Hello, Pat', to: 'Pat' })
  expect((await pat.call('listAgents')).agents).toMatchObject([{ name: 'Ada', queued: 1 }])
})

test('a long poll lets the board be evicted, and is woken by a message', async () => {
  const { ada, steer, agentOf } = await stage()
  const waiting = ada.call('inbox', { wait: 50 })
  await expect.poll(() => agentOf('Ada')).toMatchObject({ listening: true })
  // Eviction waits for a board's open requests and timers.
  await ada.evict()
  await steer('Wake up')
  expect(texts(await waiting)).toEqual(['Wake up'])
  expect(texts(await ada.call('inbox', { wait: 0.05 }))).toEqual([])
})

test('a long poll takes a message whose lease ends meanwhile', async () => {
  const { ada, steer } = await stage()
  await steer('Again')
  await ada.call('inbox', { lease: 1 })
  expect((await ada.call('inbox', { wait: 50 })).messages).toMatchObject([{ text: 'Again', attempt: 2 }])
})

test('a lost reply is given again under its key', async () => {
  const { ada, pat } = await stage()
  const keyed = (board, name, input) => json(board.send(name, input, { 'idempotency-key': name }))
  const sent = await Promise.all(
    [1, 2].map(() => keyed(pat, 'sendMessage', { text: 'Once', to: 'Ada', shapes: ['a'] })),
  )
  expect(sent[0]).toEqual(sent[1])
  for (let n = 0; n < 2; n++) expect(texts(await keyed(ada, 'inbox', { wait: 1 }))).toEqual(['Once'])
})

test('a full queue and a long text are refused, but a stop is always taken', async () => {
  const { ada, pat, steer } = await stage()
  await steer('First')
  await ada.sql(
    `WITH RECURSIVE more (n) AS (SELECT 2 UNION SELECT n + 1 FROM more WHERE n < ${LIMITS.queuedMessages})
     INSERT INTO messages (n, sender, sender_kind, recipient, text, shapes, stop, at)
     SELECT n, 'Pat', 'person', 'Ada', 'More', '[]', 0, 1 FROM more`,
  )
  await ada.sql("INSERT INTO deliveries (message, agent) SELECT n, 'Ada' FROM messages WHERE n > 1")
  const refused = (input) => refusal(pat.send('sendMessage', { to: 'Ada', ...input }))
  expect(await refused({ text: 'Too many' })).toMatchObject({
    status: 413,
    detail: expect.stringContaining('200'),
  })
  expect(await refused({ text: 'x'.repeat(LIMITS.messageLength + 1) })).toMatchObject({ field: 'text' })
  expect(await refused({ text: 'About', to: 'Bo', shapes: ['aa'] })).toMatchObject({ code: 'unknown_shape' })
  await steer('Stop!')
  expect(await ada.call('inbox', { limit: 2 })).toMatchObject({
    messages: [{ stop: true }, { text: 'First' }],
    more: 199,
  })
})

test.each([1, 2])(
  'with crashes, retries and competing consumers no message is lost or leased twice: seed %i',
  async (seed) => {
    let state = seed
    const random = (below: number) => (state = (state * 48271) % 2147483647) % below
    const { ada, pat, endLeases } = await stage()
    const [sent, acked, leased] = [new Set(), new Set<string>(), new Set<string>()]
    const attempts = new Map<string, number>()
    const consume = async () => {
      const { messages } = await ada.call('inbox', { limit: 1 + random(3), lease: 3600 })
      for (const { id, attempt } of messages) {
        expect([leased.has(id), acked.has(id)]).toEqual([false, false])
        leased.add(id)
        attempts.set(id, attempt)
      }
    }
    const settle = async (field: 'ack' | 'release', ids: string[]) => {
      for (const id of ids) leased.delete(id)
      if (field === 'ack') for (const id of ids) acked.add(id)
      await ada.call('inbox', { [field]: ids, limit: 0 })
    }
    const send = async (step: number) => {
      const once = () =>
        json(pat.send('sendMessage', { text: `${step}`, to: 'Ada' }, { 'idempotency-key': `${step}` }))
      for (const { id } of await Promise.all([once(), once()])) sent.add(id)
    }
    const steps = [
      send,
      send,
      () => Promise.all([consume(), consume(), consume()]),
      () =>
        settle(
          'ack',
          [...leased].filter(() => random(2)),
        ),
      () => settle('release', [...leased].slice(0, 1)),
      () => ada.evict(),
      // The consumers crash. A message on its last lease would then rightly fail.
      async () => {
        await settle(
          'ack',
          [...leased].filter((id) => attempts.get(id) === LIMITS.deliveries),
        )
        await endLeases()
        leased.clear()
      },
    ]
    for (let step = 0; step < 50; step++) await steps[random(steps.length)]!(step)
    for (let round = 0; round <= sent.size && acked.size < sent.size; round++) {
      await consume()
      await settle('ack', [...leased])
    }
    expect(acked).toEqual(sent)
    const { messages } = await pat.call('listMessages', { limit: 200 })
    expect(messages.map(({ status }) => status)).toEqual([...sent].map(() => 'done'))
  },
)

test('a message to all that one agent has finished is not given to one that comes later', async () => {
  const { ada, bo, steer } = await stage()
  const [cy, di] = [ada.as(agent('Cy')), ada.as(agent('Di'))]
  for (const each of [bo, cy]) await each.call('scene')
  await ada.sql("UPDATE agents SET seen_at = 1 WHERE name = 'Cy'")
  const id = await steer('Delete the old boxes', null)
  await steer('Then tidy up', null)
  await ada.call('inbox', { ack: [id] })
  expect(await Promise.all([bo, cy, di].map(async (each) => texts(await each.call('inbox'))))).toEqual([
    ['Delete the old boxes', 'Then tidy up'],
    ['Then tidy up'],
    ['Then tidy up'],
  ])
})

test("a list can keep to one agent's messages, or to one kind, and has people's words apart from our instructions", async () => {
  const { ada, pat, bo, steer } = await stage()
  await steer('For Ada')
  await bo.call('sendMessage', { text: 'From its worker', to: 'people', as: 'scout' })
  const { card } = await pat.call('makeReal', { shapes: ['a'], text: 'Dark', to: 'Bo' })
  expect((await refusal(pat.send('makeReal', { shapes: ['a'], card }))).code).toBe('taken')
  await bo.call('inbox', { ack: ['m3'] })
  expect(await pat.call('makeReal', { shapes: ['a'], card, to: 'Ada' })).toMatchObject({ card })
  expect((await refusal(pat.send('makeReal', { shapes: ['a'], card: 'b' }))).code).toBe('settled')
  const words = async (filter) =>
    (await ada.call('listMessages', filter)).messages.map((each) => each.words ?? each.text)
  expect([await words({ with: 'Bo' }), await words({ kind: 'makeReal' })]).toEqual([
    ['Dark', 'From its worker'],
    ['', 'Dark'],
  ])
  expect((await pat.call('timeline', { kind: 'message' })).events[1].text).toBe(
    'asked Bo to make a sketch real: "Dark"',
  )

  await revertMigrationsAfter(ada, 11)
  await ada.sql('UPDATE messages SET kind = NULL')
  await ada.evict()
  expect(await words({ kind: 'makeReal' })).toEqual(['', 'Dark'])
})

test("an answer's reason reaches the agent that waits, and the one that does not", async () => {
  const { ada, pat } = await stage()
  const { id } = await ada.call('createAsk', { question: 'Drop it?', approval: true })
  await pat.call('answerAsk', { id, answer: 'reject', reason: 'Billing reads it' })
  expect(await ada.call('getAsk', { id })).toMatchObject({ answer: 'reject', reason: 'Billing reads it' })
  expect(texts(await ada.call('inbox'))).toEqual([
    expect.stringContaining('reject, because "Billing reads it"'),
  ])
})
