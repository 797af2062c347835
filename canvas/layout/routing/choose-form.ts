import {
  center,
  contains,
  distance,
  grown,
  holdsPoint,
  type Point,
  type Rect,
} from '../../../shapes/geometry.ts'
import { channelsOf, lanesOf, loopsOn, preferredForms, straightForms, toBorder } from './candidate-forms.ts'
import { COST } from './costs.ts'
import type { Obstacles } from './obstacles.ts'
import { FormCost } from './form-cost.ts'
import { pathOf } from './form-path.ts'
import { type ElbowForm, type Form, type Link, type Route, type Side, SIDES } from '../link.ts'
import { placeLabel } from './place-label.ts'
import { onRows, portsAlong, type PortPreferences, type Terminal } from './ports.ts'

/** Arcs to try, as a share of the distance between the shapes. */
const BENDS = [0.12, 0.2, 0.3, 0.42, 0.55].flatMap((bend) => [bend, -bend])
/** More arcs, tried when every other form hits a shape: one of them may slip between the shapes. */
const FINE_BENDS = Array.from({ length: 30 }, (_, i) => 0.03 + i / 50).flatMap((bend) => [bend, -bend])
/** A route whose obstacle cost is below this is not improved further. */
const GOOD_ENOUGH = 45
/** A pair of sides whose best form costs this much more than another's is given up. */
const WORTH_ANOTHER_ROUND = 2 * COST.onLine
/** How many forms a quick search keeps after checking them against shapes alone. */
const SHORTLIST = 6
/** Extra steps that a quick search may take while every form so far passes through a shape. */
const OVERDRAFT = 20_000
/** How many of `LANES` a quick search tries to get past a shape. */
const ESCAPE_LANES = 5
/** A label within this many pixels of a loop's corner hides it. */
const CORNER_MARGIN = 6
export const ALL_SIDE_PAIRS = SIDES.length ** 2

const hidesLoop = (label: Rect, path: Point[]): boolean =>
  path.slice(1, -1).some((corner) => holdsPoint(grown(label, CORNER_MARGIN), corner))

/** Finds the cheapest form for one arrow, given all else on the page. */
export class FormSearch {
  private best: Route | undefined
  /** The most that shapes may add to a form's cost. A quick search crosses any number of arrows to avoid a shape. */
  private maxShapeCost = Infinity
  private readonly formCost: FormCost

  constructor(
    private readonly obstacles: Obstacles,
    private readonly link: Link,
    flow: Side,
    private readonly preferences: PortPreferences,
    /** The search returns its best so far once `obstacles.steps` reaches this. */
    private readonly lastStep: number,
    /** How often the middle segment and the ports are varied in turn. */
    private readonly rounds = 2,
  ) {
    this.formCost = new FormCost(link, flow, preferences)
  }

  /** `sidePairs` bounds the effort: only that many of the most promising pairs of sides are tried. */
  run(sidePairs = ALL_SIDE_PAIRS): Route {
    const { from, to, kind } = this.link
    if (from === to || contains(from, to) || contains(to, from)) {
      const formsOn = from === to ? loopsOn : toBorder
      for (const form of SIDES.flatMap((side) => formsOn(this.link, side))) this.evaluate(form)
    } else {
      if (!kind || kind === 'elbow') this.tryElbows(sidePairs)
      if (!kind || kind === 'straight') this.evaluate({ kind: 'arc', bend: 0 })
      const span = distance(center(from), center(to))
      // An arrow asked to be straight bends only to avoid lying on another, such as its reverse.
      const mayBend =
        kind === 'straight' ? !this.best || this.obstacles.hasLineAlong(this.best.path) : kind !== 'elbow'
      const tryBends = (bends: number[]): void => {
        for (const bend of bends) this.evaluate({ kind: 'arc', bend: Math.round(bend * span) })
      }
      if (mayBend) tryBends(BENDS)
      if (mayBend && (this.best?.obstacleCost ?? 0) >= COST.labelOnShape) tryBends(FINE_BENDS)
    }
    return (
      this.best ?? {
        form: { kind: 'arc', bend: 0 },
        path: [center(from), center(to)],
        cost: 0,
        obstacleCost: 0,
      }
    )
  }

  /** For a crowded page: finds the forms that keep clear of shapes, and varies those while its steps last. */
  runQuick(): Route {
    const { from, to, kind } = this.link
    if (from === to || contains(from, to) || contains(to, from) || kind === 'straight') return this.run()
    const shortlist = this.shortlist()
    if (shortlist.length === 0) return this.run()
    if (this.obstacles.steps >= this.lastStep) {
      const { form, cost, shapeCost } = shortlist[0]!
      return { form, path: pathOf(this.link, form)!, cost, obstacleCost: shapeCost }
    }
    this.maxShapeCost = shortlist[0]!.shapeCost + COST.throughShape / 2
    for (const { form } of shortlist) this.evaluate(form)
    for (const vary of ['mid', 'from', 'to'] as const) {
      const { form } = this.best!
      if (form.kind !== 'elbow' || this.isOutOfSteps) break
      if (vary === 'mid') for (const mid of lanesOf(this.link, form)) this.evaluate({ ...form, mid })
      else
        for (const at of portsAlong(this.link[vary], form[vary].side).filter((_, i) => i % 3 === 1))
          this.evaluate({ ...form, [vary]: { ...form[vary], at } })
    }
    return this.best!
  }

  private get isOutOfSteps(): boolean {
    return this.best !== undefined && this.obstacles.steps >= this.lastStep
  }

  /** The cheapest forms if there were no other arrows, the best first. */
  private shortlist(): { form: Form; cost: number; shapeCost: number }[] {
    const { link, obstacles } = this
    const list: ReturnType<FormSearch['shortlist']> = []
    const isBlocked = (): boolean => (list[0]?.shapeCost ?? Infinity) >= COST.throughShape
    const consider = (given: Form): void => {
      const form = onRows(link, given)
      if (!form) return
      if (list.length > 0 && obstacles.steps >= this.lastStep + (isBlocked() ? OVERDRAFT : 0)) return
      const path = pathOf(link, form)
      if (!path) return
      const own = this.formCost.of(form, path)
      const limit = Math.min(
        list[SHORTLIST - 1]?.cost ?? Infinity,
        (list[0]?.cost ?? Infinity) + COST.throughShape / 2,
      )
      const shapeCost = obstacles.costOfShapes(link, path, limit - own)
      if (own + shapeCost >= limit) return
      list.push({ form, cost: own + shapeCost, shapeCost })
      list.sort((a, b) => a.cost - b.cost).splice(SHORTLIST)
    }
    if (link.kind !== 'curved') {
      const preferred = preferredForms(link, this.preferences)
      const starts = [0, 1, 0.5].flatMap((mid) => preferred.map((form) => ({ ...form, mid })))
      for (const form of starts) consider(form)
      // A larger shape in the same row or column blocks a segment that runs close to this one.
      for (const form of starts.slice(0, preferred.length))
        if (isBlocked())
          for (const mid of lanesOf(this.link, form).slice(0, ESCAPE_LANES)) consider({ ...form, mid })
    }
    const span = distance(center(link.from), center(link.to))
    if (!link.kind) consider({ kind: 'arc', bend: 0 })
    if (link.kind !== 'elbow')
      for (const bend of BENDS) consider({ kind: 'arc', bend: Math.round(bend * span) })
    return list
  }

  private get limit(): number {
    return this.best?.cost ?? Infinity
  }

  private tryElbows(most: number): void {
    const starts = preferredForms(this.link, this.preferences)
      .filter((form) => onRows(this.link, form))
      .map((form) => ({ form, least: this.formCost.lowerBoundOf(form) }))
      .toSorted((a, b) => a.least - b.least)
    for (const { form, least } of starts.slice(0, most))
      if (least < this.limit && !this.isOutOfSteps) this.improve(form)
  }

  /** Local search: varies the middle segment and each port in turn, keeping the two sides. */
  private improve(start: ElbowForm): void {
    let local = { form: start, cost: Infinity, obstacleCost: Infinity }
    const tryAll = (forms: ElbowForm[]): void => {
      for (const form of forms) {
        const { cost, obstacleCost } = this.evaluate(form, local.cost)
        if (cost < local.cost) local = { form, cost, obstacleCost }
      }
    }
    const varyPort = (end: Terminal): void => {
      const { form } = local
      tryAll(
        portsAlong(this.link[end], form[end].side).map((at) => ({ ...form, [end]: { ...form[end], at } })),
      )
    }
    tryAll([start, ...straightForms(this.link, start)])
    for (let round = 0; round < this.rounds && local.obstacleCost > GOOD_ENOUGH; round++) {
      const before = local.cost
      // A straight line has no middle segment to move, so the first round starts from the Z-shaped form.
      const bent = round === 0 ? start : local.form
      tryAll(channelsOf(this.obstacles, this.link, bent).map((mid) => ({ ...bent, mid })))
      varyPort('from')
      varyPort('to')
      if (local.cost === before || local.cost > this.limit + WORTH_ANOTHER_ROUND) break
    }
  }

  /** Scores a form, and keeps it if it is the best so far. Past `limit`, both costs are only lower bounds. */
  private evaluate(given: Form, limit = this.limit): { cost: number; obstacleCost: number } {
    const form = onRows(this.link, given)
    const path = this.isOutOfSteps || !form ? undefined : pathOf(this.link, form)
    const most = this.maxShapeCost
    if (!form || !path || (most < Infinity && this.obstacles.costOfShapes(this.link, path, most) >= most))
      return { cost: Infinity, obstacleCost: Infinity }
    const own = this.formCost.of(form, path)
    let cost = own + (own < limit ? this.obstacles.costOfPath(this.link, path, limit - own) : 0)
    if (cost < limit) {
      const { label, cost: costOfLabel } = placeLabel(this.obstacles, this.link, path, limit - cost + 1)
      const isHidden =
        this.link.from === this.link.to && form.kind === 'elbow' && label && hidesLoop(label.box, path)
      cost += costOfLabel + (isHidden ? COST.loopHidden : 0)
      if (cost < this.limit) this.best = { form, path, label, cost, obstacleCost: cost - own }
    }
    return { cost, obstacleCost: cost - own }
  }
}
