import { paint } from '../../durable-objects/models/paint.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { invoke, onBoard, type Handler } from './call.ts'
import { completed, draw } from './draw.ts'
import { exportBoard } from './export.ts'

/** Milliseconds between checks that the image is still wanted. */
const CHECK_INTERVAL = 2000

export const generateImage: Handler<'generateImage'> = (call, input) =>
  onBoard(call, async (board) => {
    const { prompt, shapes: ids = [], ...shape } = input
    const allowed = await invoke(call, board, 'generateImage', input)
    if ('clock' in allowed) return completed(call, board, allowed)
    const looking = { ...call, board, caller: { actor: call.caller.actor } }
    const sketches =
      ids.length > 0 ? [(await exportBoard(looking, { format: 'png', ids }, LIMITS.uploadBytes)).bytes] : []
    unwrap(await workspaceOf(call.env).checkTokens(LIMITS.imageTokens))
    const stop = new AbortController()
    const check = (): Promise<object> => invoke(looking, board, 'checkMayDraw', {})
    await check()
    const timer = setInterval(
      () => void check().catch((error: unknown) => error instanceof Problem && stop.abort(error)),
      CHECK_INTERVAL,
    )
    const src = await paint(call.env, prompt, sketches, stop.signal).finally(() => clearInterval(timer))
    return draw({ ...call, board }, { shapes: [{ ...shape, type: 'image', src, w: allowed.w }] })
  })
