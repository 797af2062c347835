import { z } from 'zod'
import { workspaceOf } from '../../durable-objects/env.ts'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import { boardTitle } from '../../protocol/operations/boards.ts'
import { validate } from '../../protocol/parse.ts'
import { unwrap } from '../../protocol/problem.ts'
import { stageImages } from '../uploads/stage-images.ts'
import { Uploads } from '../uploads/uploads.ts'
import { type Call, invoke, onBoard, urlOf } from './call.ts'

const newBoard = z.object({ board: boardTitle })

export async function draw(call: Call, { create, ...input }: Input<'draw'>): Promise<Output<'draw'>> {
  try {
    return await onBoard(call, (id) => drawOn(call, id, input))
  } catch (error) {
    if (!create || !isNoSuchBoard(error)) throw error
  }

  const { actor } = call.caller
  const workspace = workspaceOf(call.env)
  const { board: title } = validate(newBoard, { board: call.board })
  for (;;) {
    const { id, isNew } = unwrap(await workspace.create({ actor }, { title, reuse: true }))
    try {
      return await drawOn(call, id, input)
    } catch (error) {
      // Another call made the board, was refused, and took it away again.
      if (isNoSuchBoard(error)) continue
      // A refused call leaves no board behind, unless another has drawn on it meanwhile.
      if (isNew) await workspace.remove({ actor }, id, { ifUnused: true })
      throw error
    }
  }
}

async function drawOn(call: Call, id: string, given: Input<'draw'>): Promise<Output<'draw'>> {
  const uploads = new Uploads(call.env.UPLOADS, id)
  const { repairs, ...reply } = await invoke(call, id, 'draw', {
    ...(await stageImages(uploads, given)),
    studio: (request, copy) => call.env.STUDIO.draw(request, copy),
    storeImages: () => uploads.store(),
  })
  return { board: id, url: urlOf(call, id), ...reply, repairs: [...call.repairs, ...repairs] }
}
