import { type Context, Hono } from 'hono'
import type { PollingRequest } from '../durable-objects/board/core/sync/polls.ts'
import { boardOf } from '../durable-objects/board/stub.ts'
import type { Actor } from '../protocol/actor.ts'
import { LIMITS } from '../protocol/limits.ts'
import { validate } from '../protocol/parse.ts'
import { lineFrames, linesPath, lineWait, LOST, syncQuery } from '../protocol/polling.ts'
import { Problem, unwrap } from '../protocol/problem.ts'
import { admit } from './access/admit.ts'
import { requestContextOf } from './access/identify.ts'
import type { App } from './env.ts'
import { joinBoard } from './join-board.ts'
import { onBoard } from './operations/call.ts'
import { bodyLimitOf, jsonBodyOf } from './read-input.ts'

const LINES = linesPath(':board')
const LINE = `${LINES}/:line`

async function asCaller<T>(c: Context<App>, work: (id: string, actor: Actor) => Promise<T>): Promise<T> {
  const board = c.req.param('board')
  // A line keeps the caller that opened it.
  const context = await requestContextOf(c, { operation: c.req.param('line') && 'poll', board })
  const { actor, ...reach } = await admit(context, 'sync', { role: 'viewer' }, board)
  return onBoard({ env: c.env, ...reach }, (id) => work(id, actor))
}

async function onLine(c: Context<App>, read: () => Promise<PollingRequest>): Promise<Response> {
  const line = await asCaller(c, async (id, actor) =>
    unwrap(await boardOf(c.env, id).handlePolling(actor, await read())),
  )
  if (line) return c.json({ line })
  throw new Problem('not_found', 'This line has ended. Open another.')
}

/** The wait is here, so that the board holds no request. */
function batchOn(socket: WebSocket, seconds: number): Promise<string | undefined> {
  const { promise, resolve } = Promise.withResolvers<string | undefined>()
  const timer = setTimeout(() => socket.send('now'), seconds * 1000)
  socket.addEventListener('message', ({ data }) => resolve(data as string))
  socket.addEventListener('close', () => resolve(undefined))
  socket.accept()
  return promise.finally(() => {
    clearTimeout(timer)
    socket.close(1000)
  })
}

export const pollingRoutes = new Hono<App>()
  // A frame is quoted in the body, which can double it.
  .use(`${LINES}/*`, bodyLimitOf(2 * LIMITS.syncMessageBytes))
  .post(LINES, (c) => onLine(c, async () => validate(syncQuery, await jsonBodyOf(c))))
  .post(LINE, (c) =>
    onLine(c, async () => ({ line: c.req.param('line')!, ...validate(lineFrames, await jsonBodyOf(c)) })),
  )
  .delete(LINE, (c) => onLine(c, async () => ({ line: c.req.param('line')! })))
  .get(LINE, async (c) => {
    const { wait } = validate(lineWait, c.req.query())
    const { webSocket } = await asCaller(c, (id, actor) =>
      joinBoard(c.env, id, { actor, sessionId: '', line: c.req.param('line') }),
    )
    return c.body((webSocket && (await batchOn(webSocket, wait))) ?? JSON.stringify(LOST), 200, {
      'content-type': 'application/json',
      'cache-control': 'no-store',
    })
  })
