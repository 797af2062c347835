import { boundsOfPicture } from '../../canvas/render/subject.ts'
import { hasRole } from '../../protocol/actor.ts'
import { type BoardView, VIEW_TOOL, type ViewedShape, viewInput } from '../../protocol/apps.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { validate } from '../../protocol/parse.ts'
import { admit } from '../access/admit.ts'
import type { RequestContext } from '../access/identify.ts'
import { limitHeavyCalls } from '../access/rate-limits.ts'
import { invoke, onBoard, urlOf } from './call.ts'
import { listen, longPoll } from './listen.ts'
import { pictureWithin } from './view-picture.ts'

/** Characters of a result that its list of shapes may take. The picture has the rest. */
const SHAPES_LENGTH = 45_000

/** A page as the view in a chat shows it, once it differs from what the view has seen. */
export async function viewBoard(context: RequestContext, args: unknown): Promise<BoardView | undefined> {
  const { board: reference, page, theme, seen, fonts, wait } = validate(viewInput, args)
  const { actor, ...reach } = await admit(context, VIEW_TOOL, { role: 'viewer' }, reference)
  const { env, identity } = context
  const { changed } = await onBoard({ env, ...reach }, async (id) => {
    const look = (): ReturnType<typeof invoke<'view'>> =>
      invoke({ env, news: {}, caller: { actor } }, id, 'view', { page, seen })
    if (!seen) return look()
    const socket = await listen(env, id, actor, 'isWatcher')
    return longPoll(socket, { seconds: wait, look, isWorthGiving: (reply) => 'changed' in reply })
  })
  if (!changed) return undefined

  // A view on a busy board must not use up the agent's own pictures.
  await limitHeavyCalls({ ...context, identity: { ...identity, id: `${identity.id} ${VIEW_TOOL}` } })
  const { content, shapes, ...view } = changed
  const listed = shapesWithin(shapes, SHAPES_LENGTH)
  const rest = {
    ...view,
    shapes: listed,
    unlisted: shapes.length - listed.length,
    url: urlOf(context, view.id),
    canEdit: hasRole(actor, 'editor'),
    bounds: boundsOfPicture(content.entries),
  }
  const room = LIMITS.chatResultLength - JSON.stringify(rest).length
  return {
    ...rest,
    ...(await pictureWithin(env, { board: view.id, content, theme, heldFonts: fonts }, room)),
  }
}

/** The shapes that can be selected, in their order. If not all fit, the largest do, and a long text cannot be edited. */
function shapesWithin(shapes: ViewedShape[], room: number): ViewedShape[] {
  if (JSON.stringify(shapes).length <= room) return shapes
  const brief = shapes.map((shape) => ({
    ...shape,
    text: shape.text === shape.label ? shape.text : undefined,
  }))
  const areaOf = ({ w, h, path }: ViewedShape): number => (path ? 0 : w * h)
  const kept = new Set(
    brief
      .toSorted((a, b) => areaOf(b) - areaOf(a))
      .filter((shape) => (room -= JSON.stringify(shape).length + 1) >= 0),
  )
  return brief.filter((shape) => kept.has(shape))
}
