import { LLMock } from '@copilotkit/aimock'

export const KEY = 'sk-secret-of-the-tests'

/** A reply that calls a tool. */
export const calling = (name: string, input: object | string = {}) => ({
  toolCalls: [{ name, arguments: typeof input === 'string' ? input : JSON.stringify(input) }],
})

export const textOf = ({ content }) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('')

/** A model server, and the settings that point Drawroom at it. */
export async function startModel() {
  const mock = new LLMock({ port: 0, logLevel: 'silent' })
  await mock.start()
  return {
    mock,
    settingsFor: (provider = 'openai-compatible') => ({
      MODEL: `${provider}/test-model`,
      MODEL_API_KEY: KEY,
      MODEL_BASE_URL: `${mock.url}/${provider === 'google' ? 'v1beta' : 'v1'}`,
    }),
    /**
     * Answers the fairy of this name with these replies in turn, and then with the last again. A reply may be a
     * function, or a pair of a reply and aimock's options. It gives the requests, which fill as they come.
     */
    script(name: string, ...replies: unknown[]) {
      const sent = []
      for (const [i, each] of replies.entries()) {
        const [reply, options] = Array.isArray(each) ? each : [each]
        const isItsTurn = () => Math.min(sent.length, replies.length - 1) === i
        mock.addFixture({
          ...options,
          match: {
            predicate: ({ messages }) => textOf(messages[0]).startsWith(`You are "${name}"`) && isItsTurn(),
          },
          async response(request) {
            sent.push(request)
            const given = typeof reply === 'function' ? await reply(request) : reply
            return typeof given === 'string' ? { content: given } : given
          },
        })
      }
      return sent
    },
  }
}
