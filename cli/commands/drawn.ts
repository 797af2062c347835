import type { Output } from '../../protocol/operations.ts'
import { some } from '../../protocol/wording.ts'

export function drawnText(drawn: Output<'draw'>): string {
  const { url, created, updated, removed, moved, diagrams, repairs, notes, lints } = drawn
  const lists = { Created: created, Updated: updated, Removed: removed, Moved: moved, Diagram: diagrams }
  const done = Object.entries(lists).flatMap(([verb, ids]) => (ids?.length ? `${verb} ${some(ids, 8)}` : []))
  const remarks = Object.entries({ Repaired: repairs, Note: notes, Lint: lints }).flatMap(([label, lines]) =>
    lines.map((line) => `${label}: ${line}`),
  )
  return [done.join('\n') || 'Nothing to change.', ...remarks, url].join('\n')
}
