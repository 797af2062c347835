import { LIMITS } from '../../../protocol/limits.ts'
import { sortedBy } from '../../../protocol/lists.ts'
import { between, contains, distance, type Point } from '../../../shapes/geometry.ts'
import type { Link, Route, Side } from '../link.ts'
import { bentPathFor } from './bent-path.ts'
import { COST, FAULT } from './costs.ts'
import { FormCost } from './form-cost.ts'
import type { Obstacles } from './obstacles.ts'
import { placeLabel } from './place-label.ts'

/** The search's budget, for one arrow and for all. */
const STEPS = { each: 2_000_000, all: 60_000_000 }
const GREED = { careful: 1.1, hasty: 3 }
/** An elbow whose obstacles cost less than this is not worth bending. */
const WORTH_TRYING = COST.crossing

/** What a route costs among the arrows that are there now. It must not be among them itself. */
export const presentCost = (obstacles: Obstacles, link: Link, { cost, obstacleCost, path }: Route): number =>
  cost - obstacleCost + obstacles.costOfPath(link, path) + placeLabel(obstacles, link, path).cost

function withStandoffs(points: Point[], [start, end]: Link['standoff']): Point[] {
  const back = (tip: Point, behind: Point, by: number): Point =>
    between(tip, behind, Math.min(0.5, by / distance(tip, behind)))
  return [
    back(points[0]!, points[1]!, start),
    ...points.slice(1, -1),
    back(points.at(-1)!, points.at(-2)!, end),
  ]
}

function mayBend({ from, to, kind }: Link, { form, obstacleCost, cost }: Route): boolean {
  if ((kind && kind !== 'elbow') || from === to || contains(from, to) || contains(to, from)) return false
  return form.kind === 'arc' ? cost >= COST.diagonal : obstacleCost >= WORTH_TRYING
}

/** A label was placed among the arrows that were there at the time. This moves each to where it is clearest now. */
export function replaceLabels(obstacles: Obstacles, links: Link[], routes: Map<string, Route>): void {
  for (const link of links) {
    const route = routes.get(link.id)!
    if (!route.label) continue
    obstacles.removeArrow(link.id)
    const path = route.bent ? withStandoffs(route.bent.points, link.standoff) : route.path
    const label = placeLabel(obstacles, link, path).label!
    routes.set(
      link.id,
      route.bent ? { ...route, bent: { ...route.bent, label: label.position } } : { ...route, label },
    )
    obstacles.addArrow(link.id, path, label.box, link.joins)
  }
}

/** Gives bends to each arrow that tldraw's own forms serve badly, the worst first. */
export function bendLinks(obstacles: Obstacles, links: Link[], routes: Map<string, Route>, flow: Side): void {
  const lastStep = obstacles.steps + STEPS.all
  const wanting = links.filter((link) => mayBend(link, routes.get(link.id)!))
  for (const link of sortedBy(
    wanting,
    ({ id }) => -routes.get(id)!.obstacleCost - (routes.get(id)!.form.kind === 'arc' ? FAULT : 0),
  )) {
    if (obstacles.steps >= lastStep) return
    const route = routes.get(link.id)!
    let { path, label } = route
    obstacles.removeArrow(link.id)
    const present = presentCost(obstacles, link, route)
    // Nobody would draw a long arc among elbows, however little it crosses.
    const premium = route.form.kind === 'arc' ? -COST.curve : COST.ownBends
    const search = (greed: number): ReturnType<typeof bentPathFor> =>
      bentPathFor(obstacles, link, obstacles.steps + STEPS.each, greed, present - premium)
    const [isCareful, giveUp] = [obstacles.steps < lastStep - STEPS.all / 2, obstacles.steps + STEPS.each]
    const found =
      (isCareful ? search(GREED.careful) : undefined) ??
      (obstacles.steps >= giveUp || !isCareful ? search(GREED.hasty) : undefined)
    if (found && found.points.length > 2 && found.points.length - 2 <= LIMITS.bends) {
      const line = withStandoffs(found.points, link.standoff)
      const placed = placeLabel(obstacles, link, line)
      const own = new FormCost(link, flow, { from: new Map(), to: new Map() }).of(found.form, line)
      if (own + obstacles.costOfPath(link, line) + placed.cost + premium < present) {
        routes.set(link.id, {
          ...route,
          bent: { points: found.points, label: placed.label?.position ?? 0.5 },
        })
        ;[path, label] = [line, placed.label]
      }
    }
    obstacles.addArrow(link.id, path, label?.box, link.joins)
  }
}
