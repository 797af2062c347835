import { Hono } from 'hono'
import { validate } from '../protocol/parse.ts'
import { Problem } from '../protocol/problem.ts'
import { admit } from './access/admit.ts'
import { requestContextOf } from './access/identify.ts'
import type { App } from './env.ts'
import { joinBoard } from './join-board.ts'
import { onBoard } from './operations/call.ts'
import { syncQuery } from '../protocol/polling.ts'

export const syncRoutes = new Hono<App>().get('/api/boards/:board/sync', async (c) => {
  const { env, req } = c
  const { actor, ...reach } = await admit(
    await requestContextOf(c),
    'sync',
    { role: 'viewer' },
    req.param('board'),
  )
  if (req.header('upgrade')?.toLowerCase() !== 'websocket')
    throw new Problem('bad_input', "This route is a WebSocket, for tldraw's sync protocol.")
  const { sessionId } = validate(syncQuery, req.query())
  return onBoard({ env, ...reach }, (id) => joinBoard(env, id, { actor, sessionId }))
})
