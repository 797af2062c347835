import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import type { App } from '../env.ts'
import { problemResponse } from '../errors.ts'
import { INERT } from '../inert.ts'
import { invoke, onBoard } from '../operations/call.ts'
import { tooLargeToUpload, Uploads } from './uploads.ts'

export const uploadRoutes = new Hono<App>()
  .post(
    '/api/boards/:board/uploads',
    bodyLimit({ maxSize: LIMITS.uploadBytes, onError: () => problemResponse(tooLargeToUpload()) }),
    async (c) => {
      const bytes = new Uint8Array(await c.req.arrayBuffer())
      const call = { env: c.env, board: c.req.param('board'), caller: { actor: c.var.actor } }
      const { id } = await onBoard(call, (board) => invoke(call, board, 'summary', {}))
      const uploads = new Uploads(c.env.UPLOADS, id)
      const upload = await uploads.stage(bytes)
      await uploads.store()
      return c.json(upload)
    },
  )
  .get('/api/boards/:board/uploads/:id', async ({ env, req }) => {
    const object = await new Uploads(env.UPLOADS, req.param('board')).get(req.param('id'))
    if (!object) throw new Problem('not_found', 'This board has no such upload.')
    const headers = {
      ...INERT,
      'content-type': object.httpMetadata!.contentType!,
      'cache-control': 'private, max-age=31536000, immutable',
    }
    return new Response(object.body, { headers })
  })
