import { json } from 'node:stream/consumers'
import { afterAll, expect, test } from 'vitest'
import { askModel } from '../../durable-objects/fairy/model.ts'
import { serveSite } from '../support/site.ts'

/** Anthropic's own events, for what the shared mock cannot say: signed thinking, cached tokens and an error in a stream. */

const replies = []
const requests = []
const server = await serveSite(async (request, response) => {
  requests.push(await json(request))
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(
    replies
      .shift()
      .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
      .join(''),
  )
})
afterAll(server.close)

const usage = {
  input_tokens: 50,
  cache_creation_input_tokens: 200,
  cache_read_input_tokens: 5000,
  output_tokens: 1,
}
const START = { type: 'message_start', message: { id: 'm', model: 'test', role: 'assistant', usage } }
const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
]
const saying = (text) => block(0, { type: 'text', text: '' }, { type: 'text_delta', text })
const end = (stop_reason) => [
  { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 30 } },
  { type: 'message_stop' },
]
const FIRST = { role: 'user', content: 'Draw' }

function ask(events, messages = [FIRST]) {
  replies.push([START, ...events])
  const settings = { MODEL: 'anthropic/test', MODEL_API_KEY: 'key', MODEL_BASE_URL: server.origin }
  const tools = [{ name: 'draw', description: 'Draws', schema: { type: 'object' } }]
  return askModel(
    settings,
    { instructions: 'Be brief', messages, tools, cacheKey: 'k' },
    new AbortController().signal,
    () => {},
  )
}

test('a stored answer goes back with its signed thinking, and the instructions and the history are marked for the cache', async () => {
  const step = await ask([
    ...block(0, { type: 'thinking', thinking: '' }, { type: 'signature_delta', signature: 'signed' }),
    ...block(
      1,
      { type: 'tool_use', id: 'c1', name: 'draw', input: {} },
      { type: 'input_json_delta', partial_json: '{"a":1}' },
    ),
    ...end('tool_use'),
  ])
  expect(step).toMatchObject({ cached: 5000, tokens: 50 + 200 + 500 + 30, length: 5280 })

  const result = {
    type: 'tool-result',
    toolCallId: 'c1',
    toolName: 'draw',
    output: { type: 'text', value: 'ok' },
  }
  await ask(
    [...saying('Done'), ...end('end_turn')],
    [FIRST, JSON.parse(JSON.stringify(step.message)), { role: 'tool', content: [result] }],
  )
  const [first, second] = requests.slice(-2)
  const marked = { cache_control: { type: 'ephemeral' } }
  expect([second.tools, second.system, second.messages[0]]).toEqual([
    first.tools,
    first.system,
    first.messages[0],
  ])
  expect(second).toMatchObject({
    system: [marked],
    messages: [
      { content: [marked] },
      {
        content: [
          { type: 'thinking', thinking: '', signature: 'signed' },
          { type: 'tool_use', input: { a: 1 } },
        ],
      },
      { content: [marked] },
    ],
  })
})

test.each([
  [
    [{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }],
    { reason: expect.stringContaining('(529): Overloaded') },
  ],
  [[], undefined],
  [end('refusal'), { message: expect.stringContaining('refused') }],
  [end('max_tokens'), { message: expect.stringContaining('cut off') }],
  [end('model_context_window_exceeded'), { message: expect.stringContaining('cut off') }],
])('a stream that ends with %j gives no answer', async (ending, failure) => {
  const step = await ask([...saying('Half'), ...ending])
  expect([step.message, step.failure]).toMatchObject([undefined, failure])
  expect(step.tokens).toBeGreaterThan(0)
})
