import { paint } from '../../durable-objects/models/paint.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { unwrap } from '../../protocol/problem.ts'
import { invoke, onBoard, type Handler } from './call.ts'
import { completed, draw } from './draw.ts'
import { exportBoard } from './export.ts'

export const generateImage: Handler<'generateImage'> = (call, input) =>
  onBoard(call, async (board) => {
    const { prompt, shapes: ids = [], ...shape } = input
    const allowed = await invoke(call, board, 'generateImage', input)
    if ('clock' in allowed) return completed(call, board, allowed)
    const looking = { ...call, board, caller: { actor: call.caller.actor } }
    const sketches = ids.length > 0 ? [(await exportBoard(looking, { format: 'png', ids })).bytes] : []
    unwrap(await workspaceOf(call.env).checkTokens(LIMITS.imageTokens))
    const src = await paint(call.env, prompt, sketches)
    return draw({ ...call, board }, { shapes: [{ ...shape, type: 'image', src, w: allowed.w }] })
  })
