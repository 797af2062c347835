import type { TLShapeId } from 'tldraw'
import { sum } from '../../protocol/lists.ts'
import type { Rect } from '../geometry.ts'
import { topologicalOrder } from '../topological-order.ts'
import { type Arrangement, type Item, lengthOfTies, type Tie } from './item.ts'

/** Equal bands, whose steps follow their arrows along one axis that all of them share. */

export interface Lane {
  steps: Item[]
  /** The room above it. */
  title: number
  /** Gives the band its bounds, and returns the origin of its steps' space. */
  place(band: Rect): { x: number; y: number }
}

/** In pixels: around a band's steps, between two bands, between steps that no arrow parts, and a band's least breadth. */
const SPACE = { padding: 36, bands: 8, steps: 48, breadth: 64 }

/** Each step's place on the axis: after all that lead to it, but for arrows that close a loop. */
function ranksOf(lanes: Lane[], ties: Tie[]): Map<TLShapeId, number> {
  const ids = lanes.flatMap(({ steps }) => steps.map(({ shape }) => shape.id))
  const leaving = Map.groupBy(ties, ({ from }) => from)
  const entered = new Set(ties.map(({ to }) => to))
  const sourcesFirst = [...ids.filter((id) => !entered.has(id)), ...ids]

  const ranks = new Map(ids.map((id) => [id, 0]))
  const done = new Set<TLShapeId>()
  for (const id of topologicalOrder(sourcesFirst, ties)) {
    done.add(id)
    for (const { to } of leaving.get(id) ?? [])
      if (!done.has(to)) ranks.set(to, Math.max(ranks.get(to)!, ranks.get(id)! + 1))
  }
  // A step with no arrow takes the next free place in its lane.
  for (const { steps } of lanes) {
    const isTied = (id: TLShapeId): boolean => entered.has(id) || leaving.has(id)
    const taken = new Set(steps.flatMap(({ shape }) => (isTied(shape.id) ? ranks.get(shape.id)! : [])))
    let rank = 0
    for (const { id } of steps.map(({ shape }) => shape)) {
      if (isTied(id)) rank = ranks.get(id)!
      else {
        while (taken.has(rank)) rank++
        taken.add(rank)
        ranks.set(id, rank)
      }
    }
  }
  return ranks
}

export function lanesOf(
  lanes: Lane[],
  allTies: Tie[],
  isUpright: boolean,
  gap: number | undefined,
): Arrangement {
  const steps = lanes.flatMap((lane) => lane.steps)
  const laneOf = new Map(lanes.flatMap((lane) => lane.steps.map(({ shape }) => [shape.id, lane] as const)))
  const ties = allTies.filter(({ from, to }) => from !== to && laneOf.has(from) && laneOf.has(to))
  const ranks = ranksOf(lanes, ties)
  const [along, across] = isUpright ? (['h', 'w'] as const) : (['w', 'h'] as const)
  const sizes = new Map(steps.map((step) => [step, { w: step.w, h: step.heightAt(step.w) }]))
  const rankOf = ({ shape }: Item): number => ranks.get(shape.id)!

  const byRank = Map.groupBy(steps, rankOf)
  // An arrow to another lane has room for its label between the two.
  const inLane = Map.groupBy(
    ties.filter(({ from, to }) => laneOf.get(from) === laneOf.get(to)),
    ({ from }) => ranks.get(from)!,
  )
  const middles: number[] = []
  let length = SPACE.padding
  for (let rank = 0; rank < byRank.size; rank++) {
    const extent = Math.max(0, ...(byRank.get(rank) ?? []).map((step) => sizes.get(step)![along]))
    middles.push(length + extent / 2)
    const after = gap ?? Math.max(SPACE.steps, lengthOfTies(inLane.get(rank) ?? [], along))
    length += extent + (rank < byRank.size - 1 ? after : SPACE.padding)
  }

  const stacks = lanes.map((lane) => [...Map.groupBy(lane.steps, rankOf).values()])
  const depthOf = (stack: Item[]): number =>
    sum(stack.map((step) => sizes.get(step)![across] + SPACE.steps)) - SPACE.steps
  const breadth = Math.max(SPACE.breadth, ...stacks.flat().map(depthOf)) + 2 * SPACE.padding
  const title = Math.max(0, ...lanes.map((lane) => lane.title))
  const between = SPACE.bands * Math.max(0, lanes.length - 1)
  const size = isUpright
    ? { w: lanes.length * breadth + between, h: title + length }
    : { w: length, h: lanes.length * (title + breadth) + between }
  return {
    w: size.w,
    least: size.w,
    heightAt: () => size.h,
    place(area) {
      const pitch = Math.floor((area[across] + SPACE.bands) / lanes.length)
      for (const [i, lane] of lanes.entries()) {
        const band = isUpright
          ? { x: area.x + i * pitch, y: area.y + title, w: pitch - SPACE.bands, h: area.h - title }
          : { x: area.x, y: area.y + i * pitch + title, w: area.w, h: pitch - SPACE.bands - title }
        const origin = lane.place(band)
        for (const stack of stacks[i]!) {
          let offset = (band[across] - depthOf(stack)) / 2
          for (const step of stack) {
            const { w, h } = sizes.get(step)!
            const start = middles[rankOf(step)]! - sizes.get(step)![along] / 2
            const [x, y] = isUpright ? [offset, start] : [start, offset]
            step.place({ x: origin.x + x, y: origin.y + y, w, h })
            offset += sizes.get(step)![across] + SPACE.steps
          }
        }
      }
    },
  }
}
