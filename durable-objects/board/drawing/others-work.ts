import type { TLShapeId } from '@tldraw/tlschema'
import type { Actor } from '../../../protocol/actor.ts'
import { namesOf } from '../../../protocol/lists.ts'
import { quote, some } from '../../../protocol/wording.ts'
import type { DrawDeps } from './deps.ts'

/** Says which of the shapes that the call changed or removed someone else made. */
export function othersWork(
  { shapes, teams }: DrawDeps,
  written: TLShapeId[],
  { updated, removed }: { updated: string[]; removed: string[] },
  actor: Actor,
): string[] {
  const verbs = new Map([
    ...updated.map((name) => [name, 'changed'] as const),
    ...removed.map((name) => [name, 'removed'] as const),
  ])
  const rows = verbs.size > 0 ? [...new Set(written)].flatMap((id) => shapes.row(id) ?? []) : []
  // A team's frames are there to grow and give way.
  const frames = rows.length > 0 ? teams.all().map(({ frame }) => frame) : []
  const others = rows
    .filter(({ id, makerId }) => makerId !== actor.id && !frames.includes(id))
    .map(({ id, maker }) => ({ name: shapes.nameOf(id), maker }))
  const groups = Map.groupBy(
    others.filter(({ name }) => verbs.has(name)),
    ({ name, maker }) => `${verbs.get(name)} ${maker}`,
  )
  return [...groups.values()].map(
    (group) =>
      `${verbs.get(group[0]!.name)} ${some(namesOf(group), 8)}, which ${quote(group[0]!.maker)} made`,
  )
}
