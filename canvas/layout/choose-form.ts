import {
  bottom,
  center,
  contains,
  distance,
  gaps,
  grown,
  holdsPoint,
  lengthOf,
  type Point,
  type Rect,
  right,
  union,
} from '../geometry.ts'
import { COST } from './costs.ts'
import { elbowPath, portPoint } from './elbow-path.ts'
import type { Field } from './field.ts'
import { pathOf, pointOnOutline } from './form-path.ts'
import {
  type ElbowForm,
  type End,
  type Form,
  isUpright,
  type Link,
  OPPOSITE,
  type Route,
  type Side,
  SIDES,
} from './link.ts'
import { placeLabel } from './place-label.ts'
import { portsAlong, preferenceOf, type Preferences, reachOf, type Terminal } from './ports.ts'

/** Arcs to try, as a share of the distance between the shapes. */
const BENDS = [0.12, 0.2, 0.3, 0.42, 0.55].flatMap((bend) => [bend, -bend])
/** Tried as well where all else lies on a shape: one of them may slip between the shapes. */
const FINE_BENDS = Array.from({ length: 30 }, (_, i) => 0.03 + i / 50).flatMap((bend) => [bend, -bend])
/** A route that the page makes cost less than this is not worth varying. */
const GOOD_ENOUGH = 45
const MOST_CHANNELS = 14
/** How many of the forms that best avoid the shapes a hasty search goes on with. */
const SHORTLIST = 6
/** The steps that it may take beyond its share, while all that it has found passes through a shape. */
const OVERDRAFT = 20_000
/** How far from a shape's own leg a hasty search looks for a free lane, in pixels. */
const LANES = [60, 140, 20, 100, 220, 40, 180, 80, 120, 260, 160, 200]

const SIDE_PAIRS = SIDES.flatMap((from) => SIDES.map((to) => [from, to] as const))

/** A path's length from centre to centre, so that no side wins merely by being nearer the other shape. */
function spanOf({ from, to }: Link, path: Point[]): number {
  const blocks = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y)
  return lengthOf(path) + blocks(center(from), path[0]!) + blocks(center(to), path.at(-1)!)
}

const hidesLoop = (label: Rect, path: Point[]): boolean =>
  path.slice(1, -1).some((corner) => holdsPoint(grown(label, 6), corner))

/** Finds the cheapest form for one arrow, given all else on the page. */
export class FormSearch {
  private best: Route | undefined
  /** What the shapes may cost a form at most. A hasty search crosses any number of arrows to avoid one. */
  private mostForShapes = Infinity

  constructor(
    private readonly field: Field,
    private readonly link: Link,
    private readonly flow: Side,
    private readonly preferences: Preferences,
    /** The search ends with what it has once the field has counted this many steps. */
    private readonly lastStep: number,
  ) {}

  /** `sidePairs` bounds the effort: only that many of the most promising pairs of sides are tried. */
  run(sidePairs = 16): Route {
    const { from, to, kind } = this.link
    const isLoop = from === to
    if (isLoop) for (const side of SIDES) this.tryLoops(side)
    else if (contains(from, to) || contains(to, from)) for (const side of SIDES) this.tryToBorder(side)
    else {
      if (!kind || kind === 'elbow') this.tryElbows(sidePairs)
      if (!kind || kind === 'straight') this.weigh({ kind: 'arc', bend: 0 })
      const span = distance(center(from), center(to))
      // One that was asked to be straight bends only so as not to lie on another, as its opposite would.
      const mayBend =
        kind === 'straight' ? !this.best || this.field.hasLineAlong(this.best.path) : kind !== 'elbow'
      const tryBends = (bends: number[]): void => {
        for (const bend of bends) this.weigh({ kind: 'arc', bend: Math.round(bend * span) })
      }
      if (mayBend) tryBends(BENDS)
      if (mayBend && (this.best?.hindrance ?? 0) >= COST.labelOnShape) tryBends(FINE_BENDS)
    }
    return (
      this.best ?? { form: { kind: 'arc', bend: 0 }, path: [center(from), center(to)], cost: 0, hindrance: 0 }
    )
  }

  /** For a crowded page: finds the forms that keep clear of shapes, and varies those while its steps last. */
  runHastily(): Route {
    const { from, to, kind } = this.link
    if (from === to || contains(from, to) || contains(to, from) || kind === 'straight') return this.run()
    const shortlist = this.shortlist()
    if (shortlist.length === 0) return this.run()
    if (this.field.steps >= this.lastStep) {
      const { form, cost, forShapes } = shortlist[0]!
      return { form, path: pathOf(this.link, form)!, cost, hindrance: forShapes }
    }
    this.mostForShapes = shortlist[0]!.forShapes + COST.throughShape / 2
    for (const { form } of shortlist) this.weigh(form)
    for (const vary of ['mid', 'from', 'to'] as const) {
      const { form } = this.best!
      if (form.kind !== 'elbow' || this.isSpent) break
      if (vary === 'mid') for (const mid of this.lanesOf(form)) this.weigh({ ...form, mid })
      else
        for (const at of portsAlong(this.link[vary], form[vary].side).filter((_, i) => i % 3 === 1))
          this.weigh({ ...form, [vary]: { ...form[vary], at } })
    }
    return this.best!
  }

  private get isSpent(): boolean {
    return this.best !== undefined && this.field.steps >= this.lastStep
  }

  /** The cheapest forms if there were no other arrows, the best first. */
  private shortlist(): { form: Form; cost: number; forShapes: number }[] {
    const { link, field } = this
    const list: ReturnType<FormSearch['shortlist']> = []
    const isBlocked = (): boolean => (list[0]?.forShapes ?? Infinity) >= COST.throughShape
    const consider = (form: Form): void => {
      if (list.length > 0 && field.steps >= this.lastStep + (isBlocked() ? OVERDRAFT : 0)) return
      const path = pathOf(link, form)
      if (!path) return
      const own = this.costOfForm(form, path)
      const limit = Math.min(
        list[SHORTLIST - 1]?.cost ?? Infinity,
        (list[0]?.cost ?? Infinity) + COST.throughShape / 2,
      )
      const forShapes = field.costOfShapes(link, path, limit - own)
      if (own + forShapes >= limit) return
      list.push({ form, cost: own + forShapes, forShapes })
      list.sort((a, b) => a.cost - b.cost).splice(SHORTLIST)
    }
    if (link.kind !== 'curved') {
      const starts = [0, 1, 0.5].flatMap((mid) =>
        SIDE_PAIRS.map(([from, to]) => ({ ...this.preferredForm(from, to), mid })),
      )
      for (const form of starts) consider(form)
      // A larger shape in the same row or column stands in the way of a leg that keeps close to this one.
      for (const form of starts.slice(0, SIDE_PAIRS.length))
        if (isBlocked()) for (const mid of this.lanesOf(form).slice(0, 5)) consider({ ...form, mid })
    }
    const span = distance(center(link.from), center(link.to))
    if (!link.kind) consider({ kind: 'arc', bend: 0 })
    if (link.kind !== 'elbow')
      for (const bend of BENDS) consider({ kind: 'arc', bend: Math.round(bend * span) })
    return list
  }

  /** Values of `mid` that move the crossing leg a little way in from where it is. */
  private lanesOf(form: ElbowForm): number[] {
    const { from, to, leg } = this.link
    const [first, last] = [0, 1].map((mid) => elbowPath(from, to, { ...form, mid }, leg))
    const span = Math.max(0, ...(first ?? []).map((point, i) => distance(point, last?.[i] ?? point)))
    return LANES.map((lane) => form.mid + (form.mid < 1 ? lane : -lane) / span).filter(
      (mid) => mid > 0 && mid < 1,
    )
  }

  private get limit(): number {
    return this.best?.cost ?? Infinity
  }

  private tryLoops(side: Side): void {
    const reach = reachOf(this.link.from, side)
    for (const [from, to] of [
      [-0.4, 0.4],
      [-1, 1],
      [0.3, 1],
      [-1, -0.3],
    ] as const) {
      this.weigh({
        kind: 'elbow',
        from: { side, at: 0.5 + from * reach },
        to: { side, at: 0.5 + to * reach },
        mid: 0.5,
      })
    }
    // An elbow's loop is only a leg deep, and tldraw narrows its label. A round one can be any size.
    const { from, label } = this.link
    if (!isUpright(side) || !label) return
    const ends = [-1, 1].map((way) =>
      pointOnOutline(from, { side, at: 0.5 + way * Math.min(reach, 14 / from.h) }),
    )
    // On a pointed shape the ends are well within its bounds, which the label has to clear.
    const depth = from.w / 2 - Math.abs(ends[0]!.x - center(from).x)
    const bend =
      Math.max(56, label.w / 2 + Math.max(28, depth + 12), label.h + 24) * (side === 'right' ? -1 : 1)
    this.weigh({ kind: 'arc', bend, ends: ends as [Point, Point] })
  }

  /** Between a shape and the frame round it, tldraw's own arrow would lie under the shape. */
  private tryToBorder(side: Side): void {
    const { from, to } = this.link
    const [inner, outer] = contains(from, to) ? [to, from] : [from, to]
    const start = pointOnOutline(inner, { side, at: 0.5 })
    const border = portPoint(outer, { side, at: 0.5 })
    const end = isUpright(side) ? { x: border.x, y: start.y } : { x: start.x, y: border.y }
    if (distance(start, end) >= 1)
      this.weigh({ kind: 'arc', bend: 0, ends: inner === from ? [start, end] : [end, start] })
  }

  private tryElbows(most: number): void {
    const starts = SIDE_PAIRS.map(([from, to]) => this.preferredForm(from, to))
      .map((form) => ({ form, least: this.leastCostOf(form) }))
      .toSorted((a, b) => a.least - b.least)
    for (const { form, least } of starts.slice(0, most))
      if (least < this.limit && !this.isSpent) this.improve(form)
  }

  private preferredForm(from: Side, to: Side): ElbowForm {
    const at = (end: Terminal, side: Side): number => preferenceOf(this.preferences, this.link, end, side)
    return {
      kind: 'elbow',
      from: { side: from, at: at('from', from) },
      to: { side: to, at: at('to', to) },
      mid: 0.5,
    }
  }

  /** About the least that any form between these two sides can cost. */
  private leastCostOf(form: ElbowForm): number {
    const { from, to, leg } = this.link
    const path = elbowPath(from, to, form, leg)
    if (!path) return COST.onLine + distance(portPoint(from, form.from), portPoint(to, form.to))
    const turns = form.from.side === OPPOSITE[form.to.side] && path.length === 4 ? 0 : path.length - 2
    return spanOf(this.link, path) + turns * COST.turn - (from.w + to.w) / 4
  }

  /** Varies one thing at a time, from the preferred form between two sides. */
  private improve(start: ElbowForm): void {
    let local = { form: start, cost: Infinity, hindrance: Infinity }
    const tryAll = (forms: ElbowForm[]): void => {
      for (const form of forms) {
        const { cost, hindrance } = this.weigh(form, local.cost)
        if (cost < local.cost) local = { form, cost, hindrance }
      }
    }
    const varyPort = (end: Terminal): void => {
      const { form } = local
      tryAll(
        portsAlong(this.link[end], form[end].side).map((at) => ({ ...form, [end]: { ...form[end], at } })),
      )
    }
    tryAll([start, ...this.straightForms(start)])
    for (let round = 0; round < 2 && local.hindrance > GOOD_ENOUGH; round++) {
      const before = local.cost
      // A straight line has no middle to move, so the search for a way round starts from the Z.
      const bent = round === 0 ? start : local.form
      tryAll(this.channelsOf(bent).map((mid) => ({ ...bent, mid })))
      varyPort('from')
      varyPort('to')
      if (local.cost === before || local.cost > this.limit + COST.throughShape) break
    }
  }

  /** The forms that join two facing sides with no turn. */
  private straightForms(form: ElbowForm): ElbowForm[] {
    const { side } = form.from
    if (side !== OPPOSITE[form.to.side]) return []
    const { from, to } = this.link
    const [axis, extent] = isUpright(side) ? (['y', 'h'] as const) : (['x', 'w'] as const)
    const lineAt = (end: End, at: number): number => end[axis] + end[extent] * at
    const atOf = (end: End, line: number): number => (line - end[axis]) / end[extent]
    const reaches = (end: End, line: number): boolean =>
      Math.abs(atOf(end, line) - 0.5) <= reachOf(end, side) + 1e-6
    const wanted = [lineAt(from, form.from.at), lineAt(to, form.to.at)] as const
    const narrower = from[extent] < to[extent] ? from : to
    return [
      (wanted[0] + wanted[1]) / 2,
      ...wanted,
      ...portsAlong(narrower, side).map((at) => lineAt(narrower, at)),
    ]
      .filter((line) => reaches(from, line) && reaches(to, line))
      .map((line) => ({
        ...form,
        from: { side, at: atOf(from, line) },
        to: { ...form.to, at: atOf(to, line) },
      }))
  }

  /** Values of `mid` that put the crossing leg just clear of the things between the two shapes. */
  private channelsOf(form: ElbowForm): number[] {
    const { from, to, leg } = this.link
    const [first, last] = [0, 1].map((mid) => elbowPath(from, to, { ...form, mid }, leg))
    const moved = first?.findIndex((point, i) => last?.[i] && distance(point, last[i]) > 1) ?? -1
    if (moved < 0) return []
    const axis = first![moved]!.x === last![moved]!.x ? 'y' : 'x'
    const low = first![moved]![axis]
    const span = last![moved]![axis] - low
    const edges = this.field
      .near(grown(union([...first!, ...last!]), 4))
      .flatMap((r) => (axis === 'x' ? [r.x - 18, right(r) + 18] : [r.y - 18, bottom(r) + 18]))
    const mids = [...new Set(edges.map((edge) => Math.round(edge / 4) * 4))]
      .map((edge) => (edge - low) / span)
      .filter((mid) => mid > 0 && mid < 1)
      .toSorted((a, b) => a - b)
    const step = Math.max(1, mids.length / MOST_CHANNELS)
    return [0.25, 0.75, 0, 1, ...mids.filter((_, i) => i % step < 1)]
  }

  /** A form's whole cost, and the part of it that the page causes. Past `limit` both are only lower bounds. */
  private weigh(form: Form, limit = this.limit): { cost: number; hindrance: number } {
    const path = this.isSpent ? undefined : pathOf(this.link, form)
    const most = this.mostForShapes
    if (!path || (most < Infinity && this.field.costOfShapes(this.link, path, most) >= most))
      return { cost: Infinity, hindrance: Infinity }
    const own = this.costOfForm(form, path)
    let cost = own + (own < limit ? this.field.costOfPath(this.link, path, limit - own) : 0)
    if (cost < limit) {
      const { label, cost: costOfLabel } = placeLabel(this.field, this.link, path)
      const isHidden =
        this.link.from === this.link.to && form.kind === 'elbow' && label && hidesLoop(label.box, path)
      cost += costOfLabel + (isHidden ? COST.loopHidden : 0)
      if (cost < this.limit) this.best = { form, path, label, cost, hindrance: cost - own }
    }
    return { cost, hindrance: cost - own }
  }

  private costOfForm(form: Form, path: Point[]): number {
    return (
      spanOf(this.link, path) +
      (form.kind === 'elbow' ? this.costOfElbow(form, path) : this.costOfArc(form.bend))
    )
  }

  private costOfElbow(form: ElbowForm, path: Point[]): number {
    let cost = (path.length - 2) * COST.turn + Math.abs(form.mid - 0.5) * 8
    for (let i = 2; i < path.length - 1; i++) if (distance(path[i - 1]!, path[i]!) < 18) cost += COST.jog
    for (const end of ['from', 'to'] as const) {
      const shape = this.link[end]
      const { side, at } = form[end]
      const length = isUpright(side) ? shape.h : shape.w
      const weight = COST.portOffset * (shape.hull ? 4 : 1)
      cost += Math.abs(at - preferenceOf(this.preferences, this.link, end, side)) * length * weight
      if (side !== (end === 'from' ? this.flow : OPPOSITE[this.flow])) cost += COST.againstFlow
    }
    return cost
  }

  private costOfArc(bend: number): number {
    const { kind, from, to } = this.link
    if (kind === 'curved') return 0
    if (from === to) return COST.roundLoop
    const gap = gaps(from, to)
    // Shapes that all but touch leave an elbow no room.
    const diagonal = kind === 'straight' || Math.max(gap.x, gap.y) < this.link.leg ? 0 : COST.diagonal
    return bend === 0 ? diagonal : COST.curve
  }
}
