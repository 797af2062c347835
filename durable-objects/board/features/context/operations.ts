import type { TLShapeId } from '@tldraw/tlschema'
import { idsOf } from '../../../../protocol/lists.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { count, quote } from '../../../../protocol/wording.ts'
import type { Handler } from '../../core/handler.ts'
import { linksShownTo } from '../../core/visibility.ts'
import { linksTo, namesListedIn, requireKnownShapes } from '../../core/shape-links.ts'
import type { ContextDeps } from './deps.ts'

/** Pinning and pointing. These join the serial queue only to read the outline. */

export const pin: Handler<ContextDeps, 'pin'> = async (deps, input, caller) => {
  const { pins, timeline, idempotency } = deps
  const { actor } = caller
  if (actor.kind === 'agent' && !input.reason)
    throw new Problem('bad_input', 'missing. Say why others should read these shapes first.', 'reason')
  const shapes = await linksTo(deps, input.shapes)
  return idempotency.once(caller, () => {
    const records = shapes.map(({ record }) => record as TLShapeId)
    pins.add(actor, records, input.reason)
    timeline.record(actor, 'control', `pinned ${count(shapes.length, 'shape')}`, { shapes })
    return { pinned: idsOf(shapes) }
  })
}

export const unpin: Handler<ContextDeps, 'unpin'> = (deps, input, caller) =>
  deps.idempotency.once(caller, () => {
    const { pins, shapes } = deps
    const { actor } = caller
    const named = requireKnownShapes(deps, namesListedIn(deps, input.shapes))
    const rows = pins.all().filter(({ shape }) => named.includes(shape))
    const other = actor.kind === 'agent' && rows.find(({ pinnerId }) => pinnerId !== actor.id)
    if (other)
      throw new Problem(
        'forbidden',
        `An agent may remove only its own pins, and ${quote(other.by)} pinned ${quote(shapes.nameOf(other.shape))}.`,
      )
    pins.remove(rows.map(({ shape }) => shape))
    return { unpinned: rows.map(({ shape }) => shapes.nameOf(shape)) }
  })

export const listPins: Handler<ContextDeps, 'listPins'> = async ({
  pins,
  shapes,
  outlines,
  drawingQueue,
}) => {
  // A board that no agent reads is never measured.
  const outline = pins.haveBeenRead ? await drawingQueue.read(() => outlines.current()) : undefined
  return {
    pins: pins.all().map(({ shape, by, byKind, reason, at }) => {
      const readers = outline?.get(shape) ? pins.readersOf(outline, shape) : []
      const unread = readers.length > 0 ? 'changed' : 'unread'
      return {
        id: shapes.nameOf(shape),
        record: shape,
        by,
        byKind,
        reason: reason ?? undefined,
        at: new Date(at).toISOString(),
        state: readers.some(({ state }) => state === 'read') ? 'read' : unread,
        readers,
      }
    }),
  }
}

export const point: Handler<ContextDeps, 'point'> = async (deps, input, caller) => {
  const { pointers, sockets, timeline, idempotency } = deps
  const { actor } = caller
  const shapes = await linksTo(deps, input.shapes)
  return idempotency.once(caller, () => {
    pointers.set(actor.name, shapes, input.text)
    const remark = input.text ? `: ${quote(input.text)}` : ''
    timeline.record(actor, 'report', `pointed at ${count(shapes.length, 'shape')}${remark}`, { shapes })
    return {
      pointed: idsOf(shapes),
      watching: [...new Set(sockets.attending().map((each) => each.actor.name))],
    }
  })
}

export const listPointers: Handler<ContextDeps, 'listPointers'> = (deps, _input, { actor }) => ({
  pointers: deps.pointers
    .showing()
    .map((pointer) => ({ ...pointer, shapes: linksShownTo(deps, actor, pointer.shapes) }))
    .filter(({ shapes }) => shapes.length > 0),
})
