import type { Output } from '../../protocol/operations.ts'
import { some } from '../../protocol/wording.ts'

export function drawnText({
  url,
  created,
  updated,
  removed,
  moved,
  diagrams,
  repairs,
  notes,
  lints,
}: Output<'draw'>): string {
  const lists = Object.entries({
    Created: created,
    Updated: updated,
    Removed: removed,
    Moved: moved,
    Diagram: diagrams,
  })
  const done = lists.flatMap(([verb, ids]) => (ids?.length ? `${verb} ${some(ids, 8)}` : []))
  const remarks = Object.entries({ Repaired: repairs, Note: notes, Lint: lints }).flatMap(([label, lines]) =>
    lines.map((line) => `${label}: ${line}`),
  )
  return [done.join('\n') || 'Nothing to change.', ...remarks, url].join('\n')
}
