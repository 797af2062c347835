import type { TLPageId, TLShapeId } from '@tldraw/tlschema'
import type { BoardCopy } from '../../../canvas/draw/on-copy.ts'
import type { Outline } from '../../../canvas/outline/outline.ts'
import type { Actor } from '../../../protocol/actor.ts'
import { isProblem, Problem } from '../../../protocol/problem.ts'
import { quote, some } from '../../../protocol/wording.ts'
import type { Parts } from '../parts.ts'

/** What an operation has to reckon with because others work on the board too. */

const ATTEMPTS = 3

export const copyOf = ({ records }: Parts, outline: Outline, pages?: TLPageId[]): BoardCopy => ({
  records: pages ? [...records.offPages(), ...pages.flatMap((page) => records.onPage(page))] : records.all(),
  entries: outline.all(),
  pages,
})

/** Works something out again if a tab changed its shapes meanwhile. A caller's own `expect` is not tried again. */
export async function untilFresh<T>(attempt: () => Promise<T>): Promise<T> {
  for (let n = 1; ; n++) {
    try {
      return await attempt()
    } catch (error) {
      if (!isProblem(error, 'stale') || error.field || n === ATTEMPTS) throw error
    }
  }
}

export function refuseIfChanged(
  { shapes, records }: Parts,
  ids: TLShapeId[],
  since: number,
  field?: string,
): void {
  const changed = [...new Set(ids)]
    .flatMap((id) => shapes.row(id) ?? [])
    .filter(({ changedClock }) => changedClock > since)
  if (changed.length === 0) return
  const which = some(
    changed.map(({ id, changer }) => `${shapes.nameOf(id)} (by ${quote(changer)})`),
    6,
  )
  const fix = field
    ? `Read scene with since ${since}, then send it again with expect ${records.clock}.`
    : 'Try again.'
  throw new Problem('stale', `${which} changed since clock ${since}. Nothing was drawn. ${fix}`, field)
}

/** Says which of the shapes that the call changed or removed someone else made. */
export function othersWork(
  { shapes, teams }: Parts,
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
      `${verbs.get(group[0]!.name)} ${some(
        group.map(({ name }) => name),
        8,
      )}, which ${quote(group[0]!.maker)} made`,
  )
}
