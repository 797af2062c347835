import type { DrawCall } from '../../durable-objects/board/operations/draw.ts'
import { workspaceOf } from '../../durable-objects/env.ts'
import { z } from 'zod'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import { boardTitle } from '../../protocol/operations/boards.ts'
import { validate } from '../../protocol/parse.ts'
import { unwrap } from '../../protocol/problem.ts'
import { storeImages } from '../uploads/store-images.ts'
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
  const { id, isNew } = unwrap(await workspace.create({ actor }, { title, reuse: true }))
  try {
    return await drawOn(call, id, input)
  } catch (error) {
    // A refused call leaves no board behind, unless another has drawn on it meanwhile.
    if (isNew && (await invoke({ ...call, caller: { actor } }, id, 'summary', {})).clock === 0)
      await workspace.remove({ actor }, id)
    throw error
  }
}

async function drawOn(call: Call, id: string, given: Input<'draw'>): Promise<Output<'draw'>> {
  const uploads = new Uploads(call.env.UPLOADS, id)
  const studio: DrawCall['studio'] = (request, copy) => call.env.STUDIO.draw(request, copy)
  try {
    const { repairs, ...reply } = await invoke(call, id, 'draw', {
      ...(await storeImages(uploads, given)),
      studio,
    })
    return { board: id, url: urlOf(call, id), ...reply, repairs: [...call.repairs, ...repairs] }
  } catch (error) {
    await uploads.takeBack()
    throw error
  }
}
