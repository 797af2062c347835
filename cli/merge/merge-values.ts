import { isDeepStrictEqual as isEqual } from 'node:util'
import { diff3Merge } from 'node-diff3'
import { isRecord } from '../../protocol/json-schema.ts'
import { inOrder } from '../mirror/drawing.ts'

/** Three-way merges of JSON values. */

/** A merge in which we win each conflict, and one in which they do. The two are equal if there was none. */
export type Merged<Value = unknown> = [ours: Value, theirs: Value]

export const isClean = ([ours, theirs]: Merged): boolean => isEqual(ours, theirs)

export function mergeWhole<Value>(base: Value, ours: Value, theirs: Value): Merged<Value> {
  if (isEqual(base, ours)) return [theirs, theirs]
  return isEqual(base, theirs) ? [ours, ours] : [ours, theirs]
}

function mergeStrings(base: string[], ours: string[], theirs: string[]): Merged<string[]> {
  // The common start and end are cut off first, since the search is slow among many equal lines.
  const shortest = Math.min(base.length, ours.length, theirs.length)
  const isCommon = (at: number): boolean => base.at(at) === ours.at(at) && base.at(at) === theirs.at(at)
  let [start, end] = [0, 0]
  while (start < shortest && isCommon(start)) start++
  while (start + end < shortest && isCommon(-1 - end)) end++
  const [was, mine, others] = [base, ours, theirs].map((lines) => lines.slice(start, lines.length - end))

  const regions = diff3Merge(mine!, was!, others!).flatMap(({ ok, conflict }): Merged<string[]>[] => {
    if (ok) return [[ok, ok]]
    const { o, a, b } = conflict
    // Edits to neighbouring lines are no conflict.
    return o.length === a.length && o.length === b.length
      ? o.map((line, i) => mergeWhole([line], [a[i]!], [b[i]!]))
      : [[a, b]]
  })
  const joined = (side: 0 | 1): string[] => [
    ...base.slice(0, start),
    ...regions.flatMap((region) => region[side]),
    ...base.slice(base.length - end),
  ]
  return [joined(0), joined(1)]
}

/** Objects merge by key, lists by item and texts by line. */
export function mergeValues(base: unknown, ours: unknown, theirs: unknown): Merged {
  const whole = mergeWhole(base, ours, theirs)
  if (isClean(whole)) return whole
  if (typeof base === 'string' && typeof ours === 'string' && typeof theirs === 'string')
    return mergeStrings(base.split('\n'), ours.split('\n'), theirs.split('\n')).map((lines) =>
      lines.join('\n'),
    ) as Merged
  if (Array.isArray(base) && Array.isArray(ours) && Array.isArray(theirs)) {
    const [was, mine, others] = [base, ours, theirs].map((items) =>
      items.map((item) => JSON.stringify(item, inOrder)),
    )
    return mergeStrings(was!, mine!, others!).map((items) =>
      items.map((item) => JSON.parse(item) as unknown),
    ) as Merged
  }
  if (!isRecord(ours) || !isRecord(theirs)) return whole
  const earlier = new Map(isRecord(base) ? Object.entries(base) : [])
  const [mine, others] = [new Map(Object.entries(ours)), new Map(Object.entries(theirs))]
  const keys = [...new Set([...mine.keys(), ...others.keys()])]
  const values = keys.map((key) => mergeValues(earlier.get(key), mine.get(key), others.get(key)))
  const objectOf = (side: 0 | 1): object =>
    Object.fromEntries(
      keys.map((key, i) => [key, values[i]![side]]).filter(([, value]) => value !== undefined),
    )
  return [objectOf(0), objectOf(1)]
}
