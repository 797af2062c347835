import { Hono } from 'hono'
import { z } from 'zod'
import { upgradeFor } from '../durable-objects/board/sync/joiner.ts'
import { boardOf } from '../durable-objects/env.ts'
import { line } from '../protocol/actor.ts'
import { noSuchBoard } from '../protocol/board-id.ts'
import { accessEnded } from '../protocol/identity.ts'
import { validate } from '../protocol/parse.ts'
import { Problem } from '../protocol/problem.ts'
import { admit } from './access/admit.ts'
import { siteOf } from './access/identify.ts'
import type { App } from './env.ts'
import { onBoard } from './operations/call.ts'

export const syncQuery = z.object({
  sessionId: line(200).describe("The client's own id, kept when it reconnects"),
})

export const syncRoutes = new Hono<App>().get('/api/boards/:board/sync', async (c) => {
  const { env, req } = c
  const { actor, ...reach } = await admit(await siteOf(c), 'sync', { role: 'viewer' }, req.param('board'))
  if (req.header('upgrade')?.toLowerCase() !== 'websocket')
    throw new Problem('bad_input', "This route is a WebSocket, for tldraw's sync protocol.")
  const { sessionId } = validate(syncQuery, req.query())
  return onBoard({ env, ...reach }, async (id) => {
    const response = await boardOf(env, id).fetch(upgradeFor({ actor, sessionId }))
    if (response.status === 401) throw accessEnded(actor.kind)
    if (response.status === 404) throw noSuchBoard(id)
    return response
  })
})
