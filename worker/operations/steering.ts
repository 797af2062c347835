import type { Input } from '../../protocol/operations.ts'
import type { Ask } from '../../protocol/operations/steering/asks.ts'
import { invoke, onBoard, type Call, type Handler } from './call.ts'
import { listen, longPoll } from './listen.ts'

/** The operations that may wait. They do so here, so that their board holds no request. */

export const inbox: Handler<'inbox'> = (call, { wait = 0, ...input }) =>
  onBoard(call, async (id) => {
    const { lease, limit } = input
    let reply = await invoke(call, id, 'inbox', input)
    if (reply.messages.length === 0 && wait > 0 && limit !== 0) {
      const { actor } = call.caller
      reply = await longPoll(await listen(call.env, id, actor), {
        seconds: wait,
        isCancelled: call.isCancelled,
        look: () => invoke(call, id, 'inboxAgain', { lease, limit }),
        isWorthGiving: ({ messages }) => messages.length > 0,
        nextLook: ({ releaseAt }) => releaseAt,
      })
      const present =
        reply.messages.length === 0 && (await invoke({ ...call, caller: { actor } }, id, 'listAgents', {}))
      if (present && !present.agents.some(({ name }) => name === actor.name))
        return { messages: [], more: 0, ended: true }
    }
    return { messages: reply.messages, more: reply.more }
  })

async function answered(call: Call, board: string, ask: Ask, seconds: number | undefined): Promise<Ask> {
  if (!seconds) return ask
  const { actor } = call.caller
  return longPoll(await listen(call.env, board, actor), {
    seconds,
    isCancelled: call.isCancelled,
    look: () => invoke({ ...call, caller: { actor } }, board, 'collectAsk', { id: ask.id }),
    isWorthGiving: ({ status }) => status !== 'pending',
  })
}

export const createAsk = (call: Call, input: Input<'createAsk'>): Promise<Ask> =>
  onBoard(call, async (id) => answered(call, id, await invoke(call, id, 'createAsk', input), input.wait))

export const getAsk = (call: Call, input: Input<'getAsk'>): Promise<Ask> =>
  onBoard(call, async (id) => answered(call, id, await invoke(call, id, 'getAsk', input), input.wait))
