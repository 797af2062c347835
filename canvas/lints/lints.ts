import { quote } from '../../protocol/wording.ts'
import {
  between,
  center,
  contains,
  distance,
  grown,
  outlineOf,
  overlaps,
  pathHits,
  pathsCross,
  type Point,
  type Rect,
  surrounds,
} from '../../shapes/geometry.ts'
import { type Arrow, endsOf, type Entry, isArrow, isSolid } from '../outline/entry.ts'
import { likelyEnds } from '../outline/likely-ends.ts'
import type { Outline } from '../outline/outline.ts'
import { crossingsAt, smallTypeAt } from './whole-lints.ts'

/** Overlaps of up to this many pixels are ignored. */
const SLACK = 3
const MOST_LINTS = 50

/**
 * The visual problems that involve these shapes, each as a line that starts with its kind.
 *
 * @example
 * lintsOf(outline, outline.all()) // ['overlap: api and db', 'clipped: db sticks out of its frame backend']
 */
export function lintsOf(outline: Outline, entries: Iterable<Entry>): string[] {
  const all = [...entries]
  const arrows = all.filter(isArrow)
  const lints = new Set([...crossingsAt(outline, arrows), ...smallTypeAt(outline, arrows)])
  for (const entry of all) {
    for (const lint of lintsOfOne(outline, entry)) {
      if (lints.size === MOST_LINTS) return [...lints, `more: only the first ${MOST_LINTS} lints are listed`]
      lints.add(lint)
    }
  }
  return [...lints]
}

function* lintsOfOne(outline: Outline, entry: Entry): Generator<string> {
  if (entry.spill === 'word')
    yield `spill: a word of ${entry.name} is split; ${isArrow(entry) ? 'move its shapes apart' : 'make it wider'}`
  if (entry.spill === 'height') yield `spill: the text of ${entry.name} does not fit; make it larger`
  if (isArrow(entry)) yield* looseEnds(outline, entry)
  const frame = outline.get(entry.parent)
  const children = entry.type === 'frame' ? outline.childrenOf(entry.id) : []
  if (frame) yield* clipping(frame, entry)
  for (const child of children) yield* clipping(entry, child)

  for (const other of outline.near(entry.page, entry)) {
    if (other === entry) continue
    const [a, b] = entry.name < other.name ? [entry, other] : [other, entry]
    yield* struckLabel(a, b)
    yield* struckLabel(b, a)
    if (isArrow(a) && isArrow(b)) yield* betweenArrows(a, b)
    else if (isArrow(a)) yield* arrowOnShape(outline, a, b)
    else if (isArrow(b)) yield* arrowOnShape(outline, b, a)
    else if (isOverlap(outline, a, b)) yield `overlap: ${a.name} and ${b.name}`
  }
}

const collide = (a: Rect, b: Rect): boolean => overlaps(grown(a, -SLACK), grown(b, -SLACK))

/** Whether `tint` is a blank background that a Mermaid diagram put behind another of its parts. */
const isTint = (tint: Entry, part: Entry): boolean =>
  !!tint.diagram &&
  tint.diagram === part.diagram &&
  tint.style.dash === 'none' &&
  !tint.text &&
  contains(tint, part)

/** Whether an overlap is deliberate: `backdrop` surrounds the shape, and its text is not covered. */
const isBehind = (backdrop: Entry, shape: Entry): boolean =>
  isTint(backdrop, shape) ||
  (surrounds(backdrop, shape) &&
    !(backdrop.type === 'frame' && backdrop.parent === shape.parent && backdrop.z > shape.z) &&
    !(backdrop.label && collide(backdrop.label, shape)))

function isOverlap(outline: Outline, a: Entry, b: Entry): boolean {
  const counts = (entry: Entry): boolean => isSolid(entry) || entry.type === 'frame'
  if (!counts(a) || !counts(b) || !collide(a, b)) return false
  return !(isBehind(a, b) || isBehind(b, a) || outline.isWithin(a, b.id) || outline.isWithin(b, a.id))
}

function* clipping(frame: Entry, child: Entry): Generator<string> {
  if (frame.type === 'frame' && !isArrow(child) && !contains(grown(frame, SLACK), child)) {
    yield `clipped: ${child.name} sticks out of its frame ${frame.name}`
  }
}

function* looseEnds(outline: Outline, entry: Arrow): Generator<string> {
  const { from, to } = entry.arrow
  const { lostRow } = entry.style
  if (lostRow)
    yield `loose: the row ${quote(String(lostRow), 60)} of arrow ${entry.name} is gone; give it another fromAt or toAt, or ""`
  if (from && to) return
  const likely = likelyEnds(outline, entry)
  const where = from ? 'its end' : to ? 'its start' : 'either end'
  const fix =
    likely.from && likely.to
      ? `; to attach it, draw it with from ${likely.from.name} and to ${likely.to.name}`
      : ''
  yield `loose: arrow ${entry.name} is not attached at ${where}${fix}`
}

function* arrowOnShape(outline: Outline, entry: Arrow, shape: Entry): Generator<string> {
  if (!isSolid(shape) || isTint(shape, entry)) return
  const { path, label } = entry.arrow
  const isBackdrop = (): boolean =>
    outline.near(shape.page, shape).some((other) => isSolid(other) && surrounds(shape, other))
  if (label && collide(label, shape) && !isBackdrop())
    yield `overlap: the label of ${entry.name} is on ${shape.name}`
  const isOwn = endsOf(entry).includes(shape.id)
  if (isOwn || !passesThrough(path, shape) || isBackdrop()) return
  if (!Object.values(likelyEnds(outline, entry)).includes(shape))
    yield `crossing: arrow ${entry.name} passes through ${shape.name}`
}

function passesThrough(path: Point[], shape: Entry): boolean {
  if (!shape.hull) return pathHits(path, grown(shape, -SLACK))
  const inner = shape.hull.map((point) => between(point, center(shape), 0.05))
  return pathsCross(path, [...inner, inner[0]!])
}

/** Arrows on one trunk show one label. */
const shareLabel = ({ text, arrow: { label } }: Arrow, other: Arrow): boolean =>
  text === other.text &&
  !!label &&
  !!other.arrow.label &&
  distance(center(label), center(other.arrow.label)) < SLACK

function* struckLabel(labelled: Entry, other: Entry): Generator<string> {
  if (!isArrow(labelled) || !labelled.arrow.label) return
  // A label's box has padding round its text.
  const text = grown(labelled.arrow.label, -2 * SLACK)
  if (isArrow(other) && !shareLabel(labelled, other) && pathHits(other.arrow.path, text))
    yield `struck: the label of ${labelled.name} is struck by arrow ${other.name}; shorten it, or move its shapes apart`
  if (other.type === 'frame' && other.style.dash !== 'none' && pathHits(outlineOf(other), text))
    yield `struck: the label of ${labelled.name} is on the border of ${other.name}; shorten it, or move its shapes apart`
}

function* betweenArrows(a: Arrow, b: Arrow): Generator<string> {
  const [one, other] = [a.arrow, b.arrow]
  if (one.label && other.label && !shareLabel(a, b) && collide(one.label, other.label))
    yield `overlap: the labels of ${a.name} and ${b.name}`
  const follows = (path: Point[]): boolean =>
    path.every((point, i) => distance(point, one.path[i]!) < 2 * SLACK)
  if (one.path.length === other.path.length && (follows(other.path) || follows(other.path.toReversed()))) {
    yield `overlap: arrows ${a.name} and ${b.name} are on one line`
  } else if ((one.routing !== 'auto' || other.routing !== 'auto') && pathsCross(one.path, other.path)) {
    yield `crossing: arrows ${a.name} and ${b.name} cross`
  }
}
