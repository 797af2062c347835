import { describe, expect, test } from 'vitest'
import { type Board, newBoard } from '../support/board.ts'
import { person } from '../support/http.ts'
import { connect, HANDSHAKES } from '../support/mcp.ts'
import { origin } from '../support/server.ts'

const pat = await person('Pat')
const isListening = async (board: Board) =>
  (await board.call('listAgents')).agents.some((each) => each.listening)

type Wait = (board: Board, tool: string, input: object, signal: AbortSignal) => Promise<unknown>

const ROUTES = { inbox: 'inbox', ask: 'asks' }
const WAYS: Record<string, Wait> = {
  'an aborted request': (board, tool, input, signal) =>
    fetch(`${origin}${board.path}/${ROUTES[tool]}`, {
      method: 'POST',
      headers: board.headers,
      body: JSON.stringify(input),
      signal,
    }),
  ...Object.fromEntries(
    HANDSHAKES.map((handshake) => [
      `an MCP cancel on ${handshake}`,
      async (board, name, input, signal) => {
        const { client } = await connect(handshake)
        const params = { name, arguments: { board: board.id, ...input } }
        if (handshake !== '2025-11-25') return client.callTool(params, { signal })
        // This client cancels by a notification, and does not wait for that to arrive.
        const { transport } = client
        const send = transport.send.bind(transport)
        let sending
        transport.send = (...args) => (sending = send(...args))
        return client.callTool(params, undefined, { signal }).finally(() => sending)
      },
    ]),
  ),
}

describe.each(Object.entries(WAYS))('after %s', (_way, wait) => {
  async function cancelled(tool: string, input: object) {
    const board = await newBoard()
    const control = new AbortController()
    const waiting = wait(board, tool, { ...input, wait: 50 }, control.signal).catch(() => 'cancelled')
    await expect.poll(() => isListening(board)).toBe(true)
    control.abort()
    expect(await waiting).toBe('cancelled')
    return board
  }

  test("the agent's next call gets the next message", async () => {
    const board = await cancelled('inbox', {})
    await board.as(pat).call('sendMessage', { text: 'Next', to: 'Ada' })
    expect((await board.call('inbox', { wait: 20 })).messages).toMatchObject([{ text: 'Next', attempt: 1 }])
  })

  test('the answer to an ask goes to the inbox', async () => {
    const board = await cancelled('ask', { question: 'Which?' })
    await board.as(pat).call('answerAsk', { id: 'a1', answer: 'That one' })
    expect((await board.call('inbox', { wait: 20 })).messages[0].text).toContain('That one')
  })
})
