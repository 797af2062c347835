import { type Context, Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import parseRange from 'range-parser'
import { diskRefusal, isDiskFull } from '../../durable-objects/disk.ts'
import { isBoardId } from '../../protocol/board-id.ts'
import { hasViewLink } from '../../protocol/guests.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { admit } from '../access/admit.ts'
import { requestContextOf } from '../access/identify.ts'
import { limitHeavyCalls } from '../access/rate-limits.ts'
import type { App } from '../env.ts'
import { problemResponse } from '../errors.ts'
import { INERT } from '../inert.ts'
import { boardIdOf, invoke } from '../operations/call.ts'
import { tooLargeForCard, tooLargeToUpload, Uploads } from './uploads.ts'

async function store<Staged>(
  c: Context<App>,
  stage: (uploads: Uploads, bytes: Uint8Array) => Promise<Staged>,
): Promise<Staged> {
  const context = await requestContextOf(c)
  const { actor, ...reach } = await admit(context, 'upload', { role: 'editor' }, c.req.param('board')!)
  await limitHeavyCalls(context)
  if (isDiskFull()) throw diskRefusal()
  const bytes = new Uint8Array(await c.req.arrayBuffer())
  const uploads = new Uploads(context.env, await boardIdOf({ ...context, ...reach, caller: { actor } }))
  const staged = await stage(uploads, bytes)
  await uploads.store()
  return staged
}

export const uploadRoutes = new Hono<App>()
  .post(
    '/api/boards/:board/uploads',
    bodyLimit({ maxSize: LIMITS.uploadBytes, onError: () => problemResponse(tooLargeToUpload()) }),
    async (c) => c.json(await store(c, (uploads, bytes) => uploads.stageMedia(bytes))),
  )
  .post(
    '/api/boards/:board/uploads/files',
    bodyLimit({ maxSize: LIMITS.cardFileBytes, onError: () => problemResponse(tooLargeForCard()) }),
    async (c) => c.json({ id: await store(c, (uploads, bytes) => uploads.stageAny(bytes)) }),
  )
  .get('/api/boards/:board/uploads/:id', async (c) => {
    const context = await requestContextOf(c)
    const { actor, board } = await admit(context, 'download', { role: 'viewer' }, c.req.param('board'))
    const uploads = new Uploads(context.env, board)
    const id = c.req.param('id')
    // A board keeps the files of removed shapes, for undo.
    const isHidden =
      hasViewLink(actor) &&
      !(await invoke({ ...context, caller: { actor } }, board, 'showsUpload', { id })).isShown
    const stored = isBoardId(board) && !isHidden && (await uploads.head(id))
    if (!stored) throw new Problem('not_found', 'This board has no such upload.')

    const { size, httpMetadata } = stored
    const ranges = parseRange(size, c.req.header('range') ?? '', { combine: true })
    if (ranges === -1)
      return problemResponse(new Problem('bad_range', `It is ${size} bytes.`), {
        'content-range': `bytes */${size}`,
      })
    // HTTP lets a server answer several ranges, or one that it cannot read, with the whole.
    const part = ranges !== -2 && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined
    const object = await uploads.get(id, part && { offset: part.start, length: part.end - part.start + 1 })
    return new Response(object?.body, {
      status: part ? 206 : 200,
      headers: {
        ...INERT,
        'content-type': httpMetadata!.contentType!,
        'cache-control': 'private, max-age=31536000, immutable',
        'accept-ranges': 'bytes',
        ...(part && { 'content-range': `bytes ${part.start}-${part.end}/${size}` }),
      },
    })
  })
