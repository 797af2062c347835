import { center, distance, gaps, lengthOf, type Point } from '../../../shapes/geometry.ts'
import { COST } from './costs.ts'
import { elbowPath, portPoint } from './elbow-path.ts'
import { type ElbowForm, type Form, isVerticalSide, type Link, OPPOSITE, type Side } from '../link.ts'
import { isDiamond, preferenceOf, type PortPreferences } from './ports.ts'

/** In pixels. */
const JOG_LENGTH = 18

/** A path's length from centre to centre, so that no side wins merely by being nearer the other shape. */
function centreToCentre({ from, to }: Link, path: Point[]): number {
  const manhattan = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y)
  return lengthOf(path) + manhattan(center(from), path[0]!) + manhattan(center(to), path.at(-1)!)
}

/** What a form costs on an empty page: its length, its turns and where it meets its shapes. */
export class FormCost {
  constructor(
    private readonly link: Link,
    private readonly flow: Side,
    private readonly preferences: PortPreferences,
  ) {}

  /** About the least that any form between these two sides can cost. */
  lowerBoundOf(form: ElbowForm): number {
    const { from, to, leg } = this.link
    const path = elbowPath(from, to, form, leg)
    if (!path) return COST.onLine + distance(portPoint(from, form.from), portPoint(to, form.to))
    const turns = form.from.side === OPPOSITE[form.to.side] && path.length === 4 ? 0 : path.length - 2
    return centreToCentre(this.link, path) + turns * COST.turn - (from.w + to.w) / 4
  }

  of(form: Form, path: Point[]): number {
    return (
      centreToCentre(this.link, path) +
      (form.kind === 'elbow' ? this.costOfElbow(form, path) : this.costOfArc(form.bend))
    )
  }

  private costOfElbow(form: ElbowForm, path: Point[]): number {
    let cost = (path.length - 2) * COST.turn + Math.abs(form.mid - 0.5) * COST.midOffCenter
    for (let i = 2; i < path.length - 1; i++)
      if (distance(path[i - 1]!, path[i]!) < JOG_LENGTH) cost += COST.jog
    for (const end of ['from', 'to'] as const) {
      const shape = this.link[end]
      const { side, at } = form[end]
      const length = isVerticalSide(side) ? shape.h : shape.w
      const weight = COST.portOffset * (shape.hull ? COST.portOffsetOnHull : 1)
      cost += Math.abs(at - preferenceOf(this.preferences, this.link, end, side)) * length * weight
      if (at !== 0.5 && isDiamond(shape)) cost += COST.offCorner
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
