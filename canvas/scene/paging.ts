import { fingerprint } from '../../protocol/fingerprint.ts'
import { Problem } from '../../protocol/problem.ts'
import { clipToTokens, estimateTokens } from './tokens.ts'

export const CUT = '… (cut; GET shapes has it whole)'

/** A paging cursor: the next item's id, so that edits between two reads skip nothing, and the counts before and after it. */
export const cursorAt = (items: { id: string }[], offset: number): string =>
  `${offset}.${items.length - offset}.${fingerprint(items[offset]!.id)}`

export function offsetOf(items: { id: string }[], cursor: string | undefined): number {
  if (!cursor) return 0
  const [, before, after, mark] = /^(\d+)\.(\d+)\.([\da-z]+)$/.exec(cursor) ?? []
  if (!mark)
    throw new Problem('bad_input', 'not a cursor that a reply gave. Leave it out to start again.', 'cursor')
  const found = items.findIndex(({ id }) => fingerprint(id) === mark)
  // If the item is gone or has moved on, the counts say where it was. In doubt, a repeat is better than a gap.
  const counted = [Number(before), Math.max(0, items.length - Number(after))]
  return found >= 0 && found <= Math.max(...counted) ? found : Math.min(...counted)
}

/** Takes lines while they fit. The first is always taken, truncated if need be, so that paging makes progress. */
export function fill(lines: Iterable<string>, tokens: number): { lines: string[]; costs: number[] } {
  const taken = { lines: [] as string[], costs: [] as number[] }
  let left = tokens
  for (const line of lines) {
    const cost = estimateTokens(`${line}\n`)
    if (cost > left && taken.lines.length > 0) break
    taken.lines.push(cost > left ? clipToTokens(line, Math.max(8, left - estimateTokens(CUT))) + CUT : line)
    taken.costs.push(cost)
    left -= cost
  }
  return taken
}
