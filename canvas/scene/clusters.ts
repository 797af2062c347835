import { largestGroups, sortedBy } from '../../protocol/lists.ts'
import { count, quote } from '../../protocol/wording.ts'
import { center, distance, type Point, union } from '../../shapes/geometry.ts'
import type { Entry } from '../outline/entry.ts'
import type { Outline } from '../outline/outline.ts'
import { idOf } from './lines.ts'

const FIRST_CELL = 1000

/** Counts shapes by frame, or else by part of the page, in at most `most` lines and nearest to `focus` first. */
export function clustersOf(outline: Outline, entries: Entry[], most: number, focus?: Point): string[] {
  const frames = new Map(
    entries.map((entry) => [
      entry,
      [entry, ...outline.ancestorsOf(entry)].findLast(({ type }) => type === 'frame'),
    ]),
  )
  const byFrame = new Set(frames.values()).size <= most
  const corner = union(entries)
  let groups = new Map<Entry | string, Entry[]>()
  for (let cell = FIRST_CELL; cell < 1e10; cell *= 1.5) {
    const cellOf = ({ x, y }: Point): string =>
      `${Math.floor((x - corner.x) / cell)},${Math.floor((y - corner.y) / cell)}`
    groups = Map.groupBy(entries, (entry) => (byFrame && frames.get(entry)) || cellOf(center(entry)))
    if (groups.size <= most) break
  }

  const clusters = [...groups].map(([key, members]) => {
    const frame = typeof key === 'string' ? undefined : key
    const bounds = frame ?? union(members)
    const view = [bounds.x, bounds.y, bounds.w, bounds.h].map(Math.round).join()
    const contents = members.filter((entry) => entry !== frame)
    const kinds = largestGroups(contents, ({ type }) => type).map(([type, all]) => count(all.length, type))
    const name = frame ? `${idOf(frame)} frame ${quote(frame.text, 30)}` : 'area'
    return {
      line: `${name} ${view}: ${kinds.slice(0, 3).join(', ') || 'empty'}${kinds.length > 3 ? ' and more' : ''}`,
      bounds,
    }
  })
  const nearestFirst = focus ? sortedBy(clusters, ({ bounds }) => distance(center(bounds), focus)) : clusters
  return nearestFirst.map(({ line }) => line)
}
