import { count, some } from '../../protocol/wording.ts'
import { pathsCross, union } from '../../shapes/geometry.ts'
import { isArranged } from '../outline/arranged.ts'
import { type Arrow, endsOf, type Entry, isArrow, isSolid } from '../outline/entry.ts'
import type { Outline } from '../outline/outline.ts'

/** Faults of a diagram as a whole, which are reported once. */

const SCREEN = { w: 1600, h: 900 }
/** In pixels: the least type that can be read, and that of a label of each size. */
const READABLE = 7
const TYPE_SIZES: Record<string, number> = { s: 18, m: 22, l: 26, xl: 32 }
/** Past these, the answer is plain without counting on. */
const MOST = { crossings: 500, shapes: 200 }

/** The pairs of automatic routes that cross at these arrows. */
export function crossingPairsAt(outline: Outline, arrows: Arrow[]): [Arrow, Arrow][] {
  const isAutomatic = ({ arrow }: Arrow): boolean => arrow.routing === 'auto'
  const done = new Set<Entry>()
  const pairs: [Arrow, Arrow][] = []
  for (const one of arrows.filter(isAutomatic)) {
    if (pairs.length >= MOST.crossings) break
    done.add(one)
    for (const other of outline.near(one.page, one).filter(isArrow))
      if (!done.has(other) && isAutomatic(other) && pathsCross(one.arrow.path, other.arrow.path))
        pairs.push([one, other])
  }
  return pairs
}

/** Counts the crossings of automatic routes. Those that someone chose are named one by one. */
export function* crossingsAt(outline: Outline, arrows: Arrow[]): Generator<string> {
  const pairs = crossingPairsAt(outline, arrows)
  if (pairs.length === 0) return
  const crossing = pairs.flat()
  const ends = crossing.flatMap(endsOf).map((id) => outline.get(id)!)
  const hasReverse = ({ arrow: { from, to } }: Arrow): boolean =>
    outline.arrowsOf(to!).some(({ arrow }) => arrow.from === to && arrow.to === from)
  const help = ends.every((end) => isArranged(outline, end))
    ? 'another order, by "at", may avoid that'
    : ends.some((end) => !end.laidOut && !isArranged(outline, end))
      ? '"arrange":[{"op":"tidy"}] may find better places'
      : crossing.some(hasReverse)
        ? 'one arrow with a "tail" can stand for two that go both ways'
        : '"arrange":[{"op":"tidy"}] routes them afresh; if they stay, one arrow to a frame can stand for one to each shape in it'
  const total =
    pairs.length >= MOST.crossings ? `${MOST.crossings} or more pairs` : count(pairs.length, 'pair')
  yield `crossing: ${total} of arrows, ${some(
    pairs.map(([a, b]) => `${a.name} and ${b.name}`),
    2,
  )}; ${help}`
}

/** Whether the diagrams that these arrows are in can be read when each is fitted to a screen. */
export function* smallTypeAt(outline: Outline, arrows: Arrow[]): Generator<string> {
  const seen = new Set<Entry>()
  for (const start of arrows.flatMap(endsOf).map((id) => outline.get(id)!)) {
    if (seen.has(start)) continue
    const diagram = new Set([start])
    for (const { id } of diagram) {
      if (diagram.size > MOST.shapes) break
      for (const end of outline.arrowsOf(id).flatMap(endsOf)) diagram.add(outline.get(end)!)
    }
    for (const entry of diagram) seen.add(entry)
    const sizes = [...diagram]
      .filter((entry) => isSolid(entry) && entry.text)
      .flatMap(({ style }) => TYPE_SIZES[String(style.size)] ?? [])
    const { w, h } = union(diagram)
    const type = Math.max(...sizes) * Math.min(SCREEN.w / w, SCREEN.h / h)
    if (sizes.length === 0 || type >= READABLE) continue
    const help = diagram.size > 12 ? 'split it, or try another "direction"' : 'move its shapes closer'
    yield `small: fitted to a screen, the diagram of ${start.name} has type of ${Math.max(1, Math.floor(type))} px or so; ${help}`
    return
  }
}
