import { LIMITS } from '../../../../protocol/limits.ts'
import type { Input } from '../../../../protocol/operations.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import type { Core } from '../../core/core.ts'
import { internal } from '../../core/handler.ts'
import { BUDGET_USED } from '../fairies/usage.ts'
import type { DrawReply } from '../../drawing/draw.ts'
import type { FlowsDeps } from './deps.ts'

/** Models give a thousand pixels or more, which would dwarf the shapes round it. */
const WIDTH = 400

/**
 * Refuses what would waste an image, and takes its cost from the budget. If the caller's key has been used,
 * the board answers in its place with the reply of that draw.
 */
export async function generateImage(
  { outlines, usage, imageModel }: FlowsDeps,
  { id, in: container, place }: Input<'generateImage'>,
): Promise<DrawReply | { w: number }> {
  if ('setup' in imageModel)
    throw new Problem('not_configured', `No image model is set up. ${imageModel.setup}`)
  const outline = await outlines.current()
  if (container) outline.require(container, 'in')
  if (place) outline.require(place.of, 'place.of')
  const known = outline.named(id)
  if (known && known.type !== 'image')
    throw new Problem('taken', `${quote(id)} is a ${known.type}. Give the image another id.`, 'id')
  const { tokens, budget } = usage.get()
  if (tokens >= budget) throw new Problem('forbidden', BUDGET_USED)
  usage.add(LIMITS.imageTokens)
  return { w: known?.w ?? WIDTH }
}

/** Throws if the caller could not now draw the image that it waits for, as after a stop. */
export const checkMayDraw = internal(
  { passive: true, isRead: true },
  ({ commit }: Pick<Core, 'commit'>, _input: object, { actor }: Caller): object => {
    commit(actor, 'draw', new Map())
    return {}
  },
)
