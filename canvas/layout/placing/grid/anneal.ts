import { randomFrom } from '../../random.ts'
import { type Cells, copyOf, type Grid } from './grid.ts'
import type { Scorer } from './score.ts'

/** In units of cost. The temperature falls geometrically from one to the other. */
const START_TEMPERATURE = 320
const END_TEMPERATURE = 8
/** Cumulative percentages: a roll below a number, and not below the one before, picks that move. */
const MOVE = {
  toNeighbour: 40,
  nearby: 62,
  column: 72,
  subtree: 78,
  gridLine: 90,
  frame: 97,
  mirrorFrame: 100,
}

/** Improves a grid's cells by simulated annealing. Returns undefined if every arrangement tried had overlaps. */
export function anneal(
  grid: Grid,
  scorer: Scorer,
  start: Cells,
  { steps, heat, seed }: { steps: number; heat: number; seed: number },
): { cells: Cells; cost: number } | undefined {
  const random = randomFrom(seed)
  const move = randomMoveOf(grid, (n) => Math.floor(random() * n))
  let current = copyOf(start)
  let next = copyOf(start)
  let cost = scorer.score(current)
  let best = scorer.occupancy.overlaps === 0 && cost < Infinity ? { cells: copyOf(current), cost } : undefined
  for (let step = 0; step < steps; step++) {
    next.columns.set(current.columns)
    next.rows.set(current.rows)
    move(next)
    const limit =
      cost -
      heat * START_TEMPERATURE * (END_TEMPERATURE / START_TEMPERATURE) ** (step / steps) * Math.log(random())
    const tried = scorer.score(next, limit)
    if (tried >= limit) continue
    ;[current, next, cost] = [next, current, tried]
    if (scorer.occupancy.overlaps === 0 && cost < (best?.cost ?? Infinity))
      best = { cells: copyOf(current), cost }
  }
  return best
}

/** Returns a function that moves a random shape, or a set of shapes that only gain by moving together. */
function randomMoveOf(
  { leaves, nodes, members, links }: Grid,
  pick: (n: number) => number,
): (cells: Cells) => void {
  const neighbours = members
    .slice(0, leaves)
    .map((_, shape) =>
      links.flatMap(({ from, to }) =>
        members[from]!.includes(shape) ? members[to]! : members[to]!.includes(shape) ? members[from]! : [],
      ),
    )
  const sign = (): number => pick(2) * 2 - 1

  return ({ columns, rows }) => {
    const shift = (shapes: Iterable<number>, across: number, along: number): void => {
      for (const each of shapes) {
        columns[each]! += across
        rows[each]! += along
      }
    }
    const where = (test: (each: number) => boolean): number[] => {
      const found = []
      for (let each = 0; each < leaves; each++) if (test(each)) found.push(each)
      return found
    }
    const shape = pick(leaves)
    const [column, row] = [columns[shape]!, rows[shape]!]
    const kind = pick(MOVE.mirrorFrame)
    if (kind < MOVE.nearby) {
      const near =
        kind < MOVE.toNeighbour ? (neighbours[shape]![pick(neighbours[shape]!.length)] ?? shape) : shape
      const across = [0, 0, 0, 2, -2, 2, -2, 1, -1, 4, -4][pick(11)]!
      const along = across === 0 || pick(3) > 0 ? 2 * sign() * (pick(5) ? 1 : 2) : 0
      const [toColumn, toRow] = [columns[near]! + across, rows[near]! + along]
      // Whatever is there changes places with it, or makes way.
      const isSwap = pick(3) > 0
      // Or a new row opens for it, next to its neighbour's.
      if (near !== shape && Math.abs(along) === 2 && pick(6) === 0)
        shift(
          where((each) => (rows[each]! - rows[near]!) * along > 0),
          0,
          along,
        )
      const way = sign()
      for (const other of where(
        (each) => each !== shape && rows[each] === toRow && Math.abs(columns[each]! - toColumn) < 2,
      )) {
        if (isSwap) [columns[other], rows[other]] = [column, row]
        else
          shift(
            where((each) => rows[each] === toRow && (columns[each]! - columns[other]!) * way >= 0),
            2 * way,
            0,
          )
      }
      ;[columns[shape], rows[shape]] = [toColumn, toRow]
    } else if (kind < MOVE.subtree) {
      // A run of shapes that are joined in one column, or all that hangs below a shape.
      const isRun = kind < MOVE.column
      const run = new Set([shape])
      for (const each of run) {
        for (const other of neighbours[each]!)
          if (isRun ? columns[other] === column : rows[other]! > rows[each]!) run.add(other)
      }
      if (pick(3) === 0) shift(run, 0, 2 * sign())
      else {
        const across = sign() * (1 + pick(2))
        const displaced = pick(2) ? where((each) => !run.has(each) && columns[each] === column + across) : []
        shift(run, across, 0)
        shift(displaced, -across, 0)
      }
    } else if (kind < MOVE.gridLine || nodes.length === leaves) {
      const below = where((each) => rows[each]! >= row)
      const way = pick(4)
      if (way < 2) shift(below, 0, pick(3) ? -2 : 2)
      else shift(way === 2 ? where((each) => columns[each]! >= column) : below, sign() * (1 + pick(2)), 0)
    } else {
      const inside = members[leaves + pick(nodes.length - leaves)]!
      if (kind < MOVE.frame) shift(inside, [0, 1, -1, 2, -2, 4, -4][pick(7)]!, [0, 0, 2, -2][pick(4)]!)
      else {
        const sum =
          Math.min(...inside.map((each) => columns[each]!)) +
          Math.max(...inside.map((each) => columns[each]!))
        for (const each of inside) columns[each] = sum - columns[each]!
      }
    }
  }
}
