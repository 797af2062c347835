import { center, distance } from '../geometry.ts'
import { FormSearch } from './choose-form.ts'
import { FAULT } from './costs.ts'
import type { Field } from './field.ts'
import type { Link, Route, Side } from './link.ts'
import { spreadPorts } from './ports.ts'

/** Past this many arrows each gets a shorter search, so that the whole stays quick. */
const MANY = 48

export const isFaulty = (route: Route): boolean => route.hindrance >= FAULT

/**
 * Chooses a form for each arrow, and leaves the arrows in the field. The short ones go first, having
 * the fewest choices. Then each is taken up again, now that the others are there.
 */
export function routeLinks(field: Field, links: Link[], flow: Side): Map<string, Route> {
  const spanOf = ({ from, to }: Link): number => distance(center(from), center(to))
  const inOrder = links.toSorted((a, b) => spanOf(a) - spanOf(b))
  const routes = new Map<string, Route>()
  const isFew = links.length <= MANY

  const pass = (chosen: Link[], afresh: boolean, isThorough = isFew): void => {
    const preferences = spreadPorts(links, routes, flow)
    if (afresh) for (const { id } of chosen) field.removeArrow(id)
    for (const link of chosen) {
      field.removeArrow(link.id)
      const route = new FormSearch(field, link, flow, preferences).run(isThorough ? 16 : 5)
      routes.set(link.id, route)
      field.addArrow(link.id, route.path, route.label?.box)
    }
  }
  const hindered = (least: number): Link[] => inOrder.filter(({ id }) => routes.get(id)!.hindrance >= least)

  pass(inOrder, false)
  if (links.length === 1) return routes
  if (isFew) {
    // Now the sides are known, so the ports can be spread over the sides that are really shared.
    pass(inOrder, true)
    pass(inOrder, false)
  }
  pass(hindered(FAULT), false, true)
  return routes
}
