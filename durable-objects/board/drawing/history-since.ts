import type { TLRecord, TLShape, TLShapeId } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import type { ShapeHistory } from '../../../canvas/scene/changes.ts'
import type { Actor } from '../../../protocol/actor.ts'
import { journalStartFor } from '../core/visibility.ts'
import type { ReadDeps } from './deps.ts'

/** What became of each shape after a clock, or undefined if the caller's part of the journal does not reach it. */
export async function historySince(
  deps: ReadDeps,
  actor: Actor,
  clock: number,
): Promise<ShapeHistory[] | undefined> {
  const histories = clock < journalStartFor(deps, actor) ? undefined : shapeHistories(deps, clock)
  for (const history of histories ?? [])
    if (history.before && history.now)
      history.textChange = await deps.texts.changeBetween(history.before, history.now)
  return histories
}

function shapeHistories(
  { journal, shapes: table, records }: ReadDeps,
  clock: number,
): ShapeHistory[] | undefined {
  const histories = journal.since(clock)
  if (!histories) return undefined
  const byShape = Map.groupBy(histories, ({ last }) => (last.typeName === 'binding' ? last.fromId : last.id))
  const earlier = new Map(histories.map(({ last, before }) => [last.id as string, before]))
  const originOf = (
    shape: TLRecord | undefined,
    get: (id: string) => TLRecord | undefined,
  ): [number, number] => {
    if (shape?.typeName !== 'shape') return [0, 0]
    const [x, y] = originOf(get(shape.parentId), get)
    return [x + shape.x, y + shape.y]
  }
  /** A frame that grows up or left gives what is in it new coordinates, and moves none of it. */
  const isUnmoved = (before: TLShape, now: TLShape): boolean => {
    const [x0, y0] = originOf(before, (id) => earlier.get(id) ?? records.get(id))
    const [x1, y1] = originOf(now, (id) => records.get(id))
    return before.parentId === now.parentId && Math.hypot(x1 - x0, y1 - y0) < 0.01
  }
  return [...byShape].flatMap(([key, parts]): ShapeHistory[] => {
    const id = key as TLShapeId
    const row = table.row(id)
    if (!row) return []
    const own = parts.find(({ last }) => last.id === id)
    const now = records.get(id) as TLShape | undefined
    // An entry may hold a whole gesture, begun before the clock: the shape was then already there.
    const before = (own ? (own.before ?? (row.madeClock <= clock ? own.last : undefined)) : now) as
      TLShape | undefined
    if (!before && !now) return []
    const by = [...new Set(parts.flatMap((part) => part.by))]
    const isRebound = parts.some((part) => part !== own)
    const isShifted = before && now && (before.x !== now.x || before.y !== now.y) && isUnmoved(before, now)
    const was = isShifted ? { ...before, x: now.x, y: now.y } : before
    if (isShifted && !isRebound && isEqual(was, now)) return []
    return [{ id, name: table.nameOf(id), by, before: was, now, isRebound }]
  })
}
