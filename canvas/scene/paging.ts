import { fingerprint } from '../../protocol/fingerprint.ts'
import { Problem } from '../../protocol/problem.ts'
import { clipToTokens, estimateTokens } from './tokens.ts'

const CUT = '… (cut; GET shapes has it whole)'

/** A cursor names the item to go on from, so that edits between two reads skip nothing. Its offset serves if that is gone. */
export const cursorAt = (items: { id: string }[], offset: number): string =>
  `${offset}.${fingerprint(items[offset]!.id)}`

export function offsetOf(items: { id: string }[], cursor: string | undefined): number {
  if (!cursor) return 0
  const [, offset, mark] = /^(\d+)\.([\da-z]+)$/.exec(cursor) ?? []
  if (!mark)
    throw new Problem('bad_input', 'not a cursor that a reply gave. Leave it out to start again.', 'cursor')
  const found = items.findIndex(({ id }) => fingerprint(id) === mark)
  return found >= 0 ? found : Math.min(Number(offset), items.length)
}

/** Takes lines while they fit. The first is always taken, cut if need be, so that paging gets on. */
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
