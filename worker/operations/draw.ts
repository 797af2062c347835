import type { DrawRequest } from '../../canvas/draw/draw.ts'
import type { DrawReply } from '../../durable-objects/board/drawing/draw.ts'
import { z } from 'zod'
import type { BoardInput, BoardOperation, BoardOutput } from '../../durable-objects/board/operations.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { idsOf } from '../../protocol/lists.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import { boardTitle } from '../../protocol/operations/boards.ts'
import type { DrawInput } from '../../protocol/operations/draw.ts'
import { validate } from '../../protocol/parse.ts'
import { settle, unwrap } from '../../protocol/problem.ts'
import { linksIn } from '../../protocol/wiki-links.ts'
import { Sources } from '../cards/sources.ts'
import { stageImages } from '../uploads/stage-images.ts'
import { Uploads } from '../uploads/uploads.ts'
import { boardIdOf, invoke, onBoard, urlOf, withoutKey, type Call, type Handler } from './call.ts'
import { sourceIn } from './diagrams-in-file.ts'
import { WorkerDrawServices } from './draw-services.ts'
import { runJob } from './jobs.ts'
import { notesOnLinks } from './library.ts'

const newBoard = z.object({ board: boardTitle })

/** The worker's part of a draw. The board's part is in durable-objects/board/drawing/draw.ts. */
export const draw = (call: Call, { create, ...input }: Input<'draw'>): Promise<Output<'draw'>> =>
  (create ? onBoardOrNew : onBoard)(call, async (id) => {
    const uploads = new Uploads(call.env, id)
    const request: DrawRequest = await stageImages(uploads, input)
    const source = input.mermaid && (await sourceIn(call.env, input.mermaid, ''))
    if (source) request.diagrams = [{ ...source, name: input.diagram }]
    const sources = await fetchWebPages(call, id, input, uploads)
    const reply = await invoke(call, id, 'draw', request, new WorkerDrawServices(call.env, uploads, sources))
    const notes = await notesOnWikiLinks(call, id, input)
    // The caller may well ask `where` next.
    if (
      [...(input.shapes ?? []), ...(input.arrows ?? [])].some(({ link }) => link !== undefined) ||
      input.mermaid?.includes('click')
    )
      await invoke(withoutKey(call), id, 'flushIndex', {}).catch(() => {})
    return completed(call, id, { ...reply, notes: [...reply.notes, ...notes] })
  })

/** Like `onBoard`, but makes the board if none has that title. */
async function onBoardOrNew<T>(call: Call, work: (id: string) => Promise<T>): Promise<T> {
  try {
    return await onBoard(call, work)
  } catch (error) {
    if (call.scope.only || !isNoSuchBoard(error)) throw error
  }

  const { actor, locationHint } = call.caller
  const workspace = workspaceOf(call.env)
  const { board: title } = validate(newBoard, { board: call.board })
  for (;;) {
    const { id, isNew } = unwrap(
      await workspace.create({ actor, locationHint }, { title, reuse: true }, call.scope),
    )
    try {
      return await work(id)
    } catch (error) {
      // Another call made the board, was refused, and took it away again.
      if (isNoSuchBoard(error)) continue
      // A refused call leaves no board behind, unless another has drawn on it meanwhile.
      if (isNew)
        await settle(() =>
          runJob(withoutKey(call), (jobs, request) =>
            jobs.delete(request, id, call.scope, { ifUnused: true }),
          ),
        )
      throw error
    }
  }
}

/** Another site may take seconds, during which the board's serial queue should not wait. */
async function fetchWebPages(
  call: Call,
  id: string,
  { shapes = [] }: DrawInput,
  uploads: Uploads,
): Promise<Sources> {
  const sources = new Sources(call.env, uploads)
  const pages = [...shapes.entries()].filter(([, { type, src }]) => type === 'webpage' && src)
  if (pages.length > 0) await boardIdOf({ ...call, board: id })
  await Promise.all(pages.map(([i, { src }]) => sources.of('webpage', src!, `shapes[${i}].src`)))
  return sources
}

async function notesOnWikiLinks(call: Call, id: string, { shapes = [] }: DrawInput): Promise<string[]> {
  const linking = shapes.filter(
    ({ text, append, edit, link = '' }) => linksIn(`${link} ${text ?? append ?? edit?.new ?? ''}`).length > 0,
  )
  const names = idsOf(linking)
  // The draw is done, whether or not the library answers.
  return names.length > 0 ? notesOnLinks(call, id, names).catch(() => []) : []
}

/** Calls a board's operation that draws. `uploads` may have files staged, which the board then has stored. */
export const invokeDrawing = <Name extends BoardOperation>(
  call: Call,
  id: string,
  operation: Name,
  input: BoardInput<Name>,
  uploads = new Uploads(call.env, id),
): Promise<BoardOutput<Name>> => invoke(call, id, operation, input, new WorkerDrawServices(call.env, uploads))

export const makeReal: Handler<'makeReal'> = (call, input) =>
  onBoard(call, (id) => invokeDrawing(call, id, 'makeReal', input))

export const splitWork: Handler<'splitWork'> = (call, input) =>
  onBoard(call, (id) => invokeDrawing(call, id, 'splitWork', { ...input, origin: call.origin }))

export const exec: Handler<'exec'> = (call, input) =>
  onBoard(call, async (id) => completed(call, id, await invokeDrawing(call, id, 'exec', input)))

/** A board's reply to a write, with what only the worker knows. */
export const completed = <Reply extends DrawReply>(
  call: Call,
  id: string,
  reply: Reply,
): Reply & { board: string; url: string } => ({
  board: id,
  url: urlOf(call, id),
  ...reply,
  repairs: [...call.repairs, ...reply.repairs],
})
