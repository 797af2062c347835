import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { calling, KEY, textOf } from '../support/model.ts'
import { BLIND, drawing, lastOf, withFairy } from './support.ts'

const busy = (status, retryAfter = 0) => ({ error: { message: 'Busy' }, status, retryAfter })
const rolesOf = ({ messages }) => messages.map(({ role }) => role).join(' ')

test('a 429, a 500 and a cut stream are tried again, and a bad key is named but never shown', async () => {
  const cut = ['This never arrives whole', { chunkSize: 2, latency: 5, truncateAfterChunks: 3 }]
  const wrongKey = { error: { message: `Incorrect API key provided: ${KEY}` }, status: 401 }
  const { pat, ask, chat } = await withFairy([busy(429), busy(429), cut, 'At last.', wrongKey, cut], BLIND)
  expect(await ask('One')).toBe('done: At last.')
  expect(await ask('Two')).toMatch(/^failed: .*refused the key.*MODEL_API_KEY/)
  expect(await ask('Three')).toMatch(/^failed: .*broke off 3 times/)
  expect(
    JSON.stringify([await chat(), await pat.call('listFairies'), await pat.call('timeline')]),
  ).not.toMatch(/sk-secret|never arrives/)
})

test('a busy provider is tried again when it says, by the alarm, and the chat tells of the wait', async () => {
  const replies = [busy(429, 1), 'Soon.', busy(429, 90), busy(429, 7200), busy(429)]
  const { pat, sent, ask, tell, chat, outcomeOf } = await withFairy(replies, BLIND)
  expect(await ask('One')).toBe('done: Soon.')

  const waiting = await tell('Two')
  await expect
    .poll(async () => (await chat()).at(-1))
    .toMatchObject({
      kind: 'wait',
      text: expect.stringMatching(/\(429\): Busy. I will try again in 90 seconds.$/),
    })
  expect((await pat.call('listFairies')).fairies[0].activity).toBe('Waiting for a busy model')
  await tell('And this')
  await expect.poll(async () => (await chat()).at(-1).text).toBe('And this')
  await tell('Stop')
  expect([await outcomeOf(waiting), sent.length]).toEqual([expect.stringMatching(/^failed/), 3])

  expect(await ask('Three')).toMatch(/^failed: .*takes no request for 120 minutes/)
  expect(await ask('Four')).toMatch(`I tried ${LIMITS.modelRetries + 1} times`)
})

test('an answer that is cut off, filtered or empty fails with its reason, and its call is not run', async () => {
  const { pat, ask } = await withFairy(
    [
      { ...drawing('half'), finishReason: 'length' },
      { content: 'I have drawn the', finishReason: 'length' },
      { content: 'I cannot', finishReason: 'content_filter' },
      { content: 'Well', finishReason: 'insufficient_system_resource' },
      ' ',
      { content: 'Fine.', finishReason: 'eos' },
    ],
    BLIND,
  )
  for (const outcome of [
    /^failed: .*cut off/,
    /^failed: .*cut off/,
    /^failed: .*refused.*"I cannot"/,
    /^failed: .*insufficient_system/,
    /^failed: .*no answer/,
    /^done: Fine/,
  ])
    expect(await ask('Draw')).toMatch(outcome)
  expect(await pat.shapes()).toEqual({})
})

test('a request has only so many steps, no reply is ever shortened, and the budget holds', async () => {
  const { ada, pat, sent, ask } = await withFairy([calling('scene', { detail: 'full' })], BLIND)
  await ada.draw({ shapes: [{ id: 'long', type: 'text', text: 'word '.repeat(200) }] })
  expect(await ask('Read for ever')).toContain(`failed: I stopped at the limit of ${LIMITS.fairySteps} steps`)
  const whole = sent
    .at(-1)
    .messages.filter((message) => message.role === 'tool' && textOf(message).length > 1000)
  expect([sent.length, whole.length]).toEqual([LIMITS.fairySteps, LIMITS.fairySteps - 1])

  const { tokens } = await pat.call('setBudget', { tokens: 1 })
  expect(await ask('More')).toMatch(/^failed: .*budget for today/)
  await pat.call('setBudget', { tokens: tokens + 1 })
  expect([await ask('More'), sent.length]).toEqual([
    expect.stringContaining('budget for today'),
    LIMITS.fairySteps + 1,
  ])
})

test('a conversation that is too long, is refused or has new instructions starts again from a summary', async () => {
  const tooLong = { error: { message: 'The context is too long' }, status: 400 }
  const { pat, id, sent, ask } = await withFairy(
    [
      { ...drawing('one'), usage: { prompt_tokens: LIMITS.conversationTokens, completion_tokens: 10 } },
      drawing('two'),
      tooLong,
      () => pat.call('updateFairy', { id, personality: 'Grumpy' }).then(() => drawing('three')),
      drawing('four'),
      'Drawn.',
      tooLong,
    ],
    BLIND,
  )
  expect(await ask('Draw four')).toBe('done: Drawn.')
  const [fresh, longer] = ['system user', 'system user assistant tool']
  expect(sent.map(rolesOf)).toEqual([fresh, fresh, longer, fresh, fresh, longer])
  expect(lastOf(sent[4])).toMatch(/Draw four[^]*called draw .*"one"[^]*replied: created two[^]*created three/)
  expect(await ask('Again')).toMatch(/^failed: .*\(400\): The context is too long/)
})

test('a task whose fairy fails says why', async () => {
  const { pat, name } = await withFairy([{ content: 'No', finishReason: 'content_filter' }], BLIND)
  await pat.call('createTask', { title: 'Map it', owner: name })
  await expect
    .poll(async () => (await pat.call('listTasks')).tasks)
    .toMatchObject([{ status: 'failed', note: expect.stringContaining('refused') }])
})
