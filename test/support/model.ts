import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { isDeepStrictEqual } from 'node:util'
import { LLMock } from '@copilotkit/aimock'

export const KEY = 'sk-secret-of-the-tests'

/** A reply that calls a tool. */
export const calling = (name: string, input: object | string = {}) => ({
  toolCalls: [{ name, arguments: typeof input === 'string' ? input : JSON.stringify(input) }],
})

export const textOf = ({ content }) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('')

/** As Anthropic has it: a request with earlier answers in it begins with the request before. */
const follows = (last, { tools, messages }) =>
  !messages.some(({ role }) => role === 'assistant') ||
  isDeepStrictEqual([last?.tools, last?.messages], [tools, messages.slice(0, last?.messages.length)])

/** A fairy starts a new conversation after a 400, which would hide the fault from the test. */
const EDITED = { status: 404, error: { message: 'The request does not begin with the one before' } }

/** A model server, and the settings that point Drawroom at it. */
export async function startModel() {
  const mock = new LLMock({ port: 0, logLevel: 'silent' })
  await mock.start()
  const { port } = mock
  return {
    mock,
    /** Gives a count of the calls, from now on, that still wait for their answer or for the rest of it. */
    countOpenCalls() {
      let open = 0
      function onRequest({ response, socket }) {
        if (socket.localPort !== port) return
        open++
        response.on('close', () => open--)
      }
      subscribe('http.server.request.start', onRequest)
      return Object.assign(() => open, {
        [Symbol.dispose]: () => unsubscribe('http.server.request.start', onRequest),
      })
    },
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
            if (!follows(sent.at(-1), request)) return EDITED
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
