import { isDeepStrictEqual } from 'node:util'
import { type ChatMessage, LLMock } from '@copilotkit/aimock'
import { createClient } from '../protocol/client.ts'
import { sum } from '../protocol/lists.ts'
import { ARCHITECTURE } from '../test/support/fixtures.ts'
import { tokens } from '../test/support/tokens.ts'
import { withServer } from './server.ts'

/** About what Anthropic counts for our largest picture. */
const PICTURE_TOKENS = 1600

const calling = (name: string, input: object = {}): object => ({
  toolCalls: [{ name, arguments: JSON.stringify(input) }],
})
const adding = (id: string): object => calling('draw', { shapes: [{ id, text: `The ${id} service` }] })

/** The tenth step is the check of the picture, which the fairy adds after an answer. */
const STEPS = [
  calling('scene'),
  adding('cache'),
  calling('look'),
  adding('audit'),
  calling('scene', { detail: 'full' }),
  adding('mail'),
  calling('look'),
  adding('export'),
  { content: 'I have added four services.' },
  { content: 'I have added four services.' },
]

function tokensOf({ content, tool_calls: calls = [] }: ChatMessage): number {
  const parts = Array.isArray(content) ? content : [{ type: 'text', text: content ?? '' }]
  return (
    tokens(calls) + sum(parts.map(({ type, text = '' }) => (type === 'text' ? tokens(text) : PICTURE_TOKENS)))
  )
}

/** How much of what a fairy sends a provider's cache could serve. */
export async function caching(): Promise<void> {
  const mock = new LLMock({ port: 0, logLevel: 'silent' })
  const requests: { tools: unknown; messages: ChatMessage[] }[] = []
  const last = Promise.withResolvers<void>()
  mock.addFixture({
    match: { predicate: () => true },
    response({ tools, messages }) {
      if (requests.push({ tools, messages }) === STEPS.length) last.resolve()
      return STEPS[requests.length - 1] as { content: string }
    },
  })
  await mock.start()
  await withServer({ MODEL: 'openai-compatible/mock', MODEL_BASE_URL: `${mock.url}/v1` }, async (origin) => {
    const call = createClient(origin)
    const { board } = await call('draw', { board: 'Caching', create: true, ...ARCHITECTURE.draw })
    const { name } = await call('createFairy', { board })
    await call('sendMessage', { board, to: name, text: 'Add the four missing services' })
    await last.promise
  })
  await mock.stop()

  const steps = requests.map(({ tools, messages }, i) => {
    const before = requests[i - 1]
    const sizes = [tokens(tools), ...messages.map(tokensOf)]
    const earlier = before ? [before.tools, ...before.messages] : []
    const same = [tools, ...messages].findIndex((part, j) => !isDeepStrictEqual(part, earlier[j]))
    return { sent: sum(sizes), repeated: sum(sizes.slice(0, same)) }
  })
  const [sent, repeated] = [sum(steps.map((step) => step.sent)), sum(steps.map((step) => step.repeated))]
  console.log(
    `Of ${sent} tokens sent in ${steps.length} steps, ${Math.round((100 * repeated) / sent)}% repeat the start of the step before.`,
  )
}
