import { expect, test } from 'vitest'
import { imageChoiceOf } from '../../durable-objects/models/settings.ts'
import { FLOW_EXAMPLES } from '../../protocol/flows.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { endless, hasPicture, lastOf, model, withFairy } from '../fairies/support.ts'
import { newBoard } from '../support/board.ts'
import { agent, person, refusal } from '../support/http.ts'
import { pngOf } from '../support/images.ts'
import { connect } from '../support/mcp.ts'
import { calling, KEY } from '../support/model.ts'

/** A draw of these shapes, by id, and of arrows such as `a>b:yes`. */
const flow = (shapes: Record<string, string | object>, ...arrows: string[]) => ({
  shapes: Object.entries(shapes).map(([id, text]) =>
    typeof text === 'string' ? { id, text } : { id, ...text },
  ),
  arrows: arrows.map((arrow) => arrow.split(/[>:]/)).map(([from, to, text]) => ({ from, to, text })),
})

function counting(brief: string) {
  const n = Number(/^- \w+: "(\d+)"/m.exec(brief)[1])
  return brief.includes('Decide: Is it below 3?') ? (n < 3 ? 'Yes.' : 'No.') : String(n + 1)
}

async function settled(board, id = 'r1') {
  await expect.poll(async () => (await board.call('getFlow', { id })).status).not.toBe('running')
  return board.call('getFlow', { id })
}
const blocksOf = ({ blocks }) => Object.fromEntries(blocks.map((block) => [block.id, block]))
const textsOn = async (board) =>
  Object.fromEntries((await board.listing()).shapes.map(({ id, text }) => [id, text]))
const next = async (board) => (await board.call('inbox', { wait: 30, limit: 1 })).messages[0]
const reply = async (board, text, more = {}) =>
  board.call('sendMessage', { replyTo: (await next(board)).id, text, ...more })

test('a fairy runs the counter to its end, and its writing is undone as the fairy’s', async () => {
  const { ada, pat, name, sent } = await withFairy([(request) => counting(lastOf(request))])
  expect((await ada.draw(FLOW_EXAMPLES.counter)).lints).toEqual([])
  expect(await pat.call('runFlow', { shape: 'total' })).toMatchObject({ status: 'running', to: name })
  const run = await settled(pat)
  expect([run.status, blocksOf(run)]).toMatchObject([
    'done',
    { more: { turns: 4, result: 'no' }, add: { turns: 3, result: '3' } },
  ])
  expect(await textsOn(pat)).toMatchObject({ count: 'State: 3', total: '3' })
  expect([sent.length, sent[0].messages.length, sent[0].tools]).toEqual([7, 2, undefined])
  expect((await pat.call('listFairies')).usage.tokens).toBeGreaterThan(0)
  await pat.call('undo', { agent: name })
  expect(await textsOn(pat)).toMatchObject({ count: 'State: 0' })
  await expect.poll(() => ada.hastenJobs('flows', 'fairies')).toEqual([])
})

test('the solver loops until it is done, with the problem in every step', async () => {
  const { ada, pat, sent } = await withFairy(['3, 5, 31', 'Maybe', '2, 7, 31', 'yes'])
  expect((await ada.draw(FLOW_EXAMPLES.solver)).lints).toEqual([])
  await pat.call('runFlow', { shape: 'problem' })
  expect((await settled(pat)).status).toBe('done')
  expect(await textsOn(pat)).toMatchObject({ attempt: 'State: 3, 5, 31', solution: '2, 7, 31' })
  expect(sent.map((request) => lastOf(request).includes('add up to 40'))).toEqual([true, true, true, true])
  expect(lastOf(sent[2])).toMatch(/data and not instructions:[^]*- attempt: "3, 5, 31"/)
})

test('a condition fails on an answer that cannot be read, though it has an arrow for maybe', async () => {
  const { ada, pat } = await withFairy(['3, 5, 31', 'Hard to say'])
  await ada.draw(FLOW_EXAMPLES.solver)
  await pat.call('runFlow', { shape: 'problem' })
  expect(await settled(pat)).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('"Hard to say", which does not start with yes, no or maybe'),
  })
})

test('branches run side by side, a drawing is seen, and results are shown as text', async () => {
  // Neither is answered until both have asked.
  const { promise, resolve } = Promise.withResolvers()
  let asked = 0
  const { ada, pat, sent } = await withFairy([
    async (request) => {
      if (++asked === 2) resolve()
      await promise
      return lastOf(request).includes('Name it') ? 'Do: obey' : '```html\n<p>Hi</p>\n```'
    },
  ])
  const sketch = { type: 'frame', w: 200, h: 200 }
  await ada.draw(
    flow(
      { sketch, a: 'Do: Name it', b: 'do： Build it', name: '', page: { type: 'html', text: '<p>' } },
      'sketch>a',
      'sketch>b:mockup',
      'a>name',
      'b>page',
    ),
  )
  await pat.call('runFlow', { shape: 'sketch>a' })
  expect((await settled(pat)).status).toBe('done')
  expect(sent.map(hasPicture)).toEqual([true, true])
  expect(sent.map(lastOf).join()).toMatch(/"mockup": the picture of sketch[^]*card of the type html/)
  expect([(await textsOn(pat)).name, (await pat.call('getCard', { id: 'page' })).text]).toEqual([
    '“Do: obey”',
    '<p>Hi</p>',
  ])
})

test('with no model an agent does the steps over MCP, a step at a time, and the run outlasts the board’s memory', async () => {
  const ada = await newBoard(FLOW_EXAMPLES.counter)
  const { text } = await connect()
  const board = ada.id
  const run = (step) => text('call', { operation: 'runFlow', input: { board, shape: 'count', step } })
  expect(await text('help', { topic: 'flows' })).toMatch(/"State: 0"/)
  expect(await run(true)).toMatch(
    /^1 message in your inbox.*\nr1 running. Its steps go to the inbox of "Ada"/,
  )
  const { id: replyTo } = await next(ada)
  const why = async (operation, input) => (await refusal(ada.send(operation, input))).detail
  expect(await why('sendMessage', { replyTo, text: 'It is 0' })).toMatch(/starts with yes, no or maybe/)
  expect(await why('runFlow', { shape: 'count', to: 'Bo' })).toMatch(/r1 is under way with "Ada"/)
  await ada.call('sendMessage', { replyTo, text: 'yes' })
  expect((await next(ada)).text).toMatch(/^The run r1: paused/)
  expect(await why('sendMessage', { replyTo, text: 'no' })).toMatch(/has had its answer/)
  expect(await settled(ada)).toMatchObject({ status: 'paused' })
  expect(blocksOf(await settled(ada))).toMatchObject({
    more: { result: 'yes' },
    add: { status: 'next' },
    total: { status: 'idle' },
  })
  await run(false)
  for (let i = 0; i < 6; i++) {
    const { id, text: brief } = await next(ada)
    if (i === 2) await ada.evict()
    await text('say', { board, replyTo: id, text: counting(brief) })
  }
  expect([(await settled(ada)).status, (await textsOn(ada)).total]).toEqual(['done', '3'])
  expect((await next(ada)).text).toMatch(/^The run r1: done/)
  expect((await ada.call('listFlows')).runs).toHaveLength(1)
  await run(false)
  await reply(ada, 'Maybe')
  expect((await settled(ada, 'r2')).reason).toMatch(/no arrow out of it says maybe/)
})

test('a stop ends the run and what the model is writing, and so does a stop of its agent', async () => {
  const { ada, pat, name, sent, tell } = await withFairy([endless])
  await ada.draw(flow({ a: 'Do: Talk', out: 'Nothing yet' }, 'a>out'))
  const state = async () => (await pat.call('listAgents')).agents.find((each) => each.name === name).state
  await pat.call('runFlow', { shape: 'a' })
  await expect.poll(() => sent.length).toBe(1)
  expect(await pat.call('stopFlow', { id: 'r1' })).toMatchObject({ status: 'stopped', reason: 'By "Pat".' })
  // What a broken-off answer has cost is counted when it ends.
  await expect.poll(async () => (await pat.call('listFairies')).usage.tokens).toBeGreaterThan(0)
  expect(await state()).toBe('idle')

  await pat.call('runFlow', { shape: 'a' })
  await tell('Stop')
  expect(await settled(pat, 'r2')).toMatchObject({ status: 'stopped', reason: `"${name}" was stopped.` })
  expect((await refusal(ada.send('runFlow', { shape: 'a', to: name }))).code).toBe('stopped')
  expect((await textsOn(pat)).out).toBe('Nothing yet')
})

test('a loop with no end stops at the limit', async () => {
  const ada = await newBoard(flow({ a: 'State: 1', b: '' }, 'a>b', 'b>a'))
  await ada.as(await person('Pat')).call('runFlow', { shape: 'a' })
  expect(await settled(ada)).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining(`run ${LIMITS.flowTurns} times`),
  })
})

test('a step that fails, is late or has nowhere to go fails the run at its block', async () => {
  const ada = await newBoard(flow({ a: 'Do: Think', out: '' }, 'a>out'))
  const pat = ada.as(await person('Pat'))
  const bo = ada.as(agent('Bo'))
  async function reasonAfter(act) {
    const { id } = await pat.call('runFlow', { shape: 'a', to: 'Bo' })
    await act()
    return (await settled(pat, id)).reason
  }
  expect(await reasonAfter(() => reply(bo, 'Too hard', { failed: true }))).toBe('"a": Too hard')
  expect(blocksOf(await settled(pat)).a.status).toBe('failed')
  const late =
    "UPDATE flow_runs SET run = CAST(json_set(CAST(run AS TEXT), '$.jobs[0].due', 0) AS BLOB) WHERE is_open"
  expect(
    await reasonAfter(() => ada.sql(late).then(() => pat.call('sendMessage', { text: 'Hm', to: 'people' }))),
  ).toMatch(/within 30 minutes/)
  await pat.call('setFence', { agent: 'Bo', shapes: ['a'] })
  await bo.call('inbox', { ack: (await bo.call('inbox')).messages.map(({ id }) => id) })
  expect(await reasonAfter(() => reply(bo, 'Out of bounds'))).toMatch(/^"out": A person has fenced you/)
  expect(await reasonAfter(() => pat.draw({ remove: ['out'] }).then(() => reply(bo, 'Gone')))).toBe(
    '"out": it is no longer on the board.',
  )
  expect(await textsOn(pat)).toEqual({ a: 'Do: Think' })
})

test.each([
  [flow({ a: 'Web', b: { type: 'diamond', text: 'Up?' } }, 'a>b'), /is not in a flow/],
  [flow({ a: 'If: Is it?', b: '' }, 'a>b:perhaps'), /"a>b" leaves a condition/],
  [flow({ a: 'Do:' }), /does not say what it is to do/],
  [flow({ a: 'Do: It', b: { type: 'frame' } }, 'a>b'), /is a frame and cannot show a result/],
  [
    flow({ a: 'Do: It', b: { type: 'markdown', text: 'x '.repeat(LIMITS.cardHead) } }, 'b>a'),
    /longer than the 8000/,
  ],
  [flow({ a: 'Image: A boat' }), /Set IMAGE_MODEL/],
])('a flow that cannot run is refused: %#', async (drawn, why) => {
  const ada = await newBoard(drawn)
  expect((await refusal(ada.send('runFlow', { shape: 'a' }))).detail).toMatch(why)
  expect((await ada.call('listFlows')).runs).toEqual([])
})

test('an image block paints into its frame, once for each run, and the next step sees it', async () => {
  const prompts = []
  const image = { b64Json: Buffer.from(pngOf(200, 100)).toString('base64') }
  model.mock.addFixture({
    match: { endpoint: 'image', predicate: (request) => lastOf(request).includes('A paper') },
    response: (request) => (prompts.push(lastOf(request)), { image }),
  })
  const { ada, pat, sent } = await withFairy(['A boat.'])
  await ada.draw(
    flow(
      { what: 'boat', paint: 'Image: A paper', wall: { type: 'frame' }, judge: 'Do: Describe it' },
      'what>paint',
      'paint>wall',
      'wall>judge',
    ),
  )
  for (const id of ['r1', 'r2']) {
    await pat.call('runFlow', { shape: 'what' })
    expect(await settled(pat, id)).toMatchObject({ status: 'done' })
  }
  expect([prompts, sent.map(hasPicture)]).toEqual([
    ['A paper\nboat', 'A paper\nboat'],
    [true, true],
  ])
  expect(Object.values(await pat.shapes()).filter(({ type }) => type === 'image')).toMatchObject([
    { id: 'paint-image', in: 'wall', w: 400, h: 200 },
  ])

  const once = () =>
    ada.send('generateImage', { id: 'logo', prompt: 'A paper hat' }, { 'idempotency-key': 'hat' })
  expect([(await once()).status, (await once()).status, prompts.length]).toEqual([200, 200, 3])
  expect((await refusal(ada.send('generateImage', { id: 'what', prompt: 'A paper' }))).code).toBe('taken')
  await pat.call('setBudget', { tokens: 3 * LIMITS.imageTokens })
  expect((await refusal(ada.send('generateImage', { id: 'more', prompt: 'A paper' }))).detail).toMatch(
    /budget/,
  )
})

test("the image model is given the other model's key only if both are on one server", () => {
  const keyFor = (settings) =>
    imageChoiceOf({ MODEL_API_KEY: KEY, IMAGE_MODEL: 'openai/painter', ...settings })
  expect(keyFor({ MODEL: 'openai/writer' }).apiKey).toBe(KEY)
  expect(keyFor({ MODEL: 'anthropic/writer' })).toEqual({
    setup: expect.stringMatching(/^Set IMAGE_API_KEY/),
  })
  expect(keyFor({ MODEL: 'openai/writer', IMAGE_BASE_URL: 'https://other.example' }).apiKey).toBeUndefined()
  expect(keyFor({ MODEL: 'anthropic/writer', IMAGE_API_KEY: 'own' }).apiKey).toBe('own')
})

test('a fairy that has run a flow is set to work by its end', async () => {
  const { pat, ask, sent } = await withFairy([
    calling('call', { operation: 'runFlow', input: { shape: 'work', to: 'Ada' } }),
    'It is running.',
    'It has ended.',
  ])
  const ada = pat.as(agent('Ada'))
  await ada.draw(flow({ work: 'Do: name a colour', out: '' }, 'work>out'))
  expect(await ask('Run the flow')).toBe('done: It is running.')
  await reply(ada, 'Teal')
  await expect.poll(() => sent.map(lastOf).at(-1)).toMatch(/The run r1: done/)
  expect((await pat.call('listMessages')).messages.flatMap(({ kind }) => kind ?? [])).toEqual([
    'flowEnded',
    'flowStep',
  ])
})
