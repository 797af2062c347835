import { center, distance } from '../../../shapes/geometry.ts'
import { ALL_SIDE_PAIRS, FormSearch } from './choose-form.ts'
import { COST, FAULT } from './costs.ts'
import type { Obstacles } from './obstacles.ts'
import type { Link, Route, Side } from '../link.ts'
import { spreadPorts } from './ports.ts'

/** Past this many arrows each gets a shorter search, so that the whole stays quick. */
const MAX_THOROUGH_ARROWS = 48

/** Step budgets: for full searches, which only a dense graph uses up, and then for quick ones. */
export const STEPS = { full: 25_000_000, quick: 25_000_000 }
const STEPS_PER_TRIAL = 200_000
/** How many pairs of sides each kind of search tries. */
const SIDE_PAIRS = { thorough: ALL_SIDE_PAIRS, short: 5, trial: 6 }

export const isFaulty = (route: Route): boolean => route.obstacleCost >= FAULT

/** A throwaway route, for comparing positions for a shape. It is not added to `obstacles`. */
export const routeOnTrial = (obstacles: Obstacles, link: Link, flow: Side): Route =>
  new FormSearch(
    obstacles,
    link,
    flow,
    { from: new Map(), to: new Map() },
    obstacles.steps + STEPS_PER_TRIAL,
  ).run(SIDE_PAIRS.trial)

/**
 * Chooses a form for each arrow, and adds the arrows to `obstacles`. Short ones go first, as they have the
 * fewest choices. Then each is ripped up and rerouted, now that the others are there. When the steps run out,
 * an arrow that has a route keeps it, and the rest get a quick search. A draft, which is only for comparing layouts, is routed once.
 *
 * @example
 * const obstacles = new Obstacles()
 * for (const shape of shapes) obstacles.addShape(shape.id, shape)
 * const { form, path } = routeLinks(obstacles, links, 'bottom').get(links[0].id)!
 */
export function routeLinks(
  obstacles: Obstacles,
  links: Link[],
  flow: Side,
  isDraft = false,
): Map<string, Route> {
  // A loop between two rows can take either side, so it leaves the choice to the others.
  const centreToCentre = ({ from, to, rows }: Link): number =>
    from === to && rows ? Number.MAX_VALUE : distance(center(from), center(to))
  const inOrder = links.toSorted((a, b) => centreToCentre(a) - centreToCentre(b))
  const routes = new Map<string, Route>()
  const isFew = !isDraft && links.length <= MAX_THOROUGH_ARROWS
  const lastStep = obstacles.steps + STEPS.full
  const keep = ({ id, joins }: Link, route: Route): void => {
    routes.set(id, route)
    obstacles.addArrow(id, route.path, route.label?.box, joins)
  }

  const pass = (chosen: Link[], afresh: boolean, isThorough = isFew): void => {
    if (obstacles.steps >= lastStep) return
    const preferences = spreadPorts(links, routes, flow)
    if (afresh) for (const { id } of chosen) obstacles.removeArrow(id)
    for (const link of chosen) {
      obstacles.removeArrow(link.id)
      const found =
        obstacles.steps < lastStep &&
        new FormSearch(
          obstacles,
          link,
          flow,
          preferences,
          lastStep,
          isThorough || (!isFew && !isDraft) ? 2 : 1,
        ).run(isThorough ? SIDE_PAIRS.thorough : SIDE_PAIRS.short)
      const route = found && obstacles.steps < lastStep ? found : routes.get(link.id)
      if (route) keep(link, route)
    }
  }
  const quickPass = (chosen: Link[]): void => {
    const preferences = spreadPorts(links, routes, flow)
    for (const [i, link] of chosen.entries()) {
      obstacles.removeArrow(link.id)
      const share = Math.max(0, lastStep + STEPS.quick - obstacles.steps) / (chosen.length - i)
      keep(link, new FormSearch(obstacles, link, flow, preferences, obstacles.steps + share).runQuick())
    }
  }
  /** Among very many arrows, the full search finds it cheaper to pass through a shape than along them. */
  const needsRoute = (link: Link): boolean =>
    !routes.has(link.id) || obstacles.costOfShapes(link, routes.get(link.id)!.path) >= COST.throughShape
  const obstructed = (least: number): Link[] =>
    inOrder.filter(({ id }) => routes.get(id)!.obstacleCost >= least)

  pass(inOrder, false, isFew && links.length === 1)
  if (routes.size < links.length) quickPass(inOrder.filter(needsRoute))
  if (links.length === 1) return routes
  if (isFew) {
    // Now the sides are known, so the ports can be spread over the sides that are really shared.
    pass(inOrder, true)
    pass(inOrder, false)
  }
  pass(obstructed(FAULT), false, !isDraft)
  return routes
}
