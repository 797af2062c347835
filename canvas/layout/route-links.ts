import { center, distance } from '../geometry.ts'
import { FormSearch } from './choose-form.ts'
import { COST, FAULT } from './costs.ts'
import type { Field } from './field.ts'
import type { Link, Route, Side } from './link.ts'
import { spreadPorts } from './ports.ts'

/** Past this many arrows each gets a shorter search, so that the whole stays quick. */
const MANY = 48

/** The steps for full searches, which only a dense graph uses up, and then for hasty ones. */
export const STEPS = { full: 25_000_000, hasty: 25_000_000 }
const STEPS_PER_TRIAL = 200_000

export const isFaulty = (route: Route): boolean => route.hindrance >= FAULT

/** A route by which to compare places for a shape. It is not left in the field. */
export const routeOnTrial = (field: Field, link: Link, flow: Side): Route =>
  new FormSearch(field, link, flow, { from: new Map(), to: new Map() }, field.steps + STEPS_PER_TRIAL).run(6)

/**
 * Chooses a form for each arrow, and leaves the arrows in the field. The short ones go first, having
 * the fewest choices. Then each is taken up again, now that the others are there.
 * When the steps run out, an arrow that has a route keeps it, and the rest get a hasty search.
 */
export function routeLinks(field: Field, links: Link[], flow: Side): Map<string, Route> {
  const spanOf = ({ from, to }: Link): number => distance(center(from), center(to))
  const inOrder = links.toSorted((a, b) => spanOf(a) - spanOf(b))
  const routes = new Map<string, Route>()
  const isFew = links.length <= MANY
  const lastStep = field.steps + STEPS.full
  const keep = ({ id }: Link, route: Route): void => {
    routes.set(id, route)
    field.addArrow(id, route.path, route.label?.box)
  }

  const pass = (chosen: Link[], afresh: boolean, isThorough = isFew): void => {
    if (field.steps >= lastStep) return
    const preferences = spreadPorts(links, routes, flow)
    if (afresh) for (const { id } of chosen) field.removeArrow(id)
    for (const link of chosen) {
      field.removeArrow(link.id)
      const found =
        field.steps < lastStep &&
        new FormSearch(field, link, flow, preferences, lastStep).run(isThorough ? 16 : 5)
      const route = found && field.steps < lastStep ? found : routes.get(link.id)
      if (route) keep(link, route)
    }
  }
  const hurry = (chosen: Link[]): void => {
    const preferences = spreadPorts(links, routes, flow)
    for (const [i, link] of chosen.entries()) {
      field.removeArrow(link.id)
      const share = Math.max(0, lastStep + STEPS.hasty - field.steps) / (chosen.length - i)
      keep(link, new FormSearch(field, link, flow, preferences, field.steps + share).runHastily())
    }
  }
  /** Among very many arrows, the full search finds it cheaper to pass through a shape than along them. */
  const needsRoute = (link: Link): boolean =>
    !routes.has(link.id) || field.costOfShapes(link, routes.get(link.id)!.path) >= COST.throughShape
  const hindered = (least: number): Link[] => inOrder.filter(({ id }) => routes.get(id)!.hindrance >= least)

  pass(inOrder, false)
  if (routes.size < links.length) hurry(inOrder.filter(needsRoute))
  if (links.length === 1) return routes
  if (isFew) {
    // Now the sides are known, so the ports can be spread over the sides that are really shared.
    pass(inOrder, true)
    pass(inOrder, false)
  }
  pass(hindered(FAULT), false, true)
  return routes
}
