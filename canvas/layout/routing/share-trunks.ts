import { sortedBy, sum } from '../../../protocol/lists.ts'
import { labelWidthOn } from '../../../shapes/arrows/label-width.ts'
import { around, center, distance, lengthOf, union } from '../../../shapes/geometry.ts'
import { type ElbowForm, isVerticalSide, type Link, OPPOSITE, type Route, type Side, SIDES } from '../link.ts'
import { presentCost } from './bend-links.ts'
import { COST, FAULT } from './costs.ts'
import { portPoint } from './elbow-path.ts'
import { FormCost } from './form-cost.ts'
import { pathOf } from './form-path.ts'
import type { Obstacles } from './obstacles.ts'
import { END_CLEARANCE, PADDING } from './place-label.ts'
import { middleOf, reachOf, type Terminal } from './ports.ts'
import { routeOnTrial } from './route-links.ts'

/** The most arrows on one trunk, and in pixels, the line that stays bare between its label and its branches. */
const MOST_BRANCHES = 40
const BARE = 12
/** Where to try the bar, and then the label, from as near the hub as it can be to as far. */
const REACHES = [0.5, 0.25, 0.75, 0, 1]

const BRANCH_PORTS = [0, -0.6, 0.6]

/** Routes for those of `links` that can leave one side of the hub on one line, and branch from one bar across it. */
function fanFrom(
  obstacles: Obstacles,
  links: Link[],
  end: Terminal,
  side: Side,
  reach: number,
  flow: Side,
): Map<Link, Route> {
  const other = end === 'from' ? 'to' : 'from'
  const hub = links[0]![end]
  const axis = isVerticalSide(side) ? 'x' : 'y'
  const way = side === 'right' || side === 'bottom' ? 1 : -1
  const port = { side, at: middleOf(hub, side) }
  const root = portPoint(hub, port)
  const portAt = (link: Link): ElbowForm['from'] => ({
    side: OPPOSITE[side],
    at: middleOf(link[other], side),
  })
  const gapTo = (link: Link): number => (portPoint(link[other], portAt(link))[axis] - root[axis]) * way

  const { label: text, leg, standoff } = links[0]!
  const size = text && { w: text.w + 2 * PADDING, h: text.h + 2 * PADDING }
  const clear = END_CLEARANCE + standoff[end === 'from' ? 0 : 1]
  const needed = Math.max(leg, size ? clear + size[axis === 'x' ? 'w' : 'h'] + BARE : 0)
  const members = links.filter((link) => gapTo(link) >= needed + leg)
  if (members.length < 2) return new Map()
  const trunk = needed + reach * (Math.min(...members.map(gapTo)) - leg - needed)
  const spots = size
    ? REACHES.map((share) => {
        const along = clear + size[axis === 'x' ? 'w' : 'h'] / 2 + share * (trunk - needed)
        return around({ ...root, [axis]: root[axis] + way * along }, size)
      })
    : []
  const [box] = sortedBy(spots, (spot) => obstacles.costOfLabel(links[0]!, spot))

  const routes = new Map<Link, Route>()
  for (const link of members) {
    const share = (trunk - leg) / (gapTo(link) - 2 * leg || 1)
    const formAt = (at: number): ElbowForm => {
      const own = { ...portAt(link), at }
      return end === 'from'
        ? { kind: 'elbow', from: port, to: own, mid: share }
        : { kind: 'elbow', from: own, to: port, mid: 1 - share }
    }
    // Another arrow may have the middle of its side.
    const forms = BRANCH_PORTS.map((off) =>
      formAt(portAt(link).at + off * reachOf(link[other], OPPOSITE[side])),
    )
    const form =
      forms.find((each) => obstacles.costOfPath(link, pathOf(link, each) ?? []) < FAULT) ?? forms[0]!
    const path = pathOf(link, form)
    if (!path || (text && labelWidthOn(union(path), text.fontSize) < text.w)) continue
    const obstacleCost = obstacles.costOfPath(link, path) + (box ? obstacles.costOfLabel(link, box) : 0)
    const own = new FormCost(link, flow, { from: new Map(), to: new Map() }).of(form, path)
    const fromHub = box && distance(path.at(end === 'from' ? 0 : -1)!, center(box)) / lengthOf(path)
    const label = box && { box, position: end === 'from' ? fromHub! : 1 - fromHub! }
    if (obstacleCost < FAULT)
      routes.set(link, { form, path, label, cost: own + obstacleCost, obstacleCost: 0 })
  }
  return routes
}

/** Puts arrows that look the same, and fan out from one shape or into one, on a trunk with one label. Returns those. */
export function shareTrunks(
  obstacles: Obstacles,
  links: Link[],
  routes: Map<string, Route>,
  flow: Side,
): Set<Link> {
  const joined = new Set<Link>()
  for (const end of ['from', 'to'] as const) {
    const free = links.filter(
      (link) =>
        link.look &&
        !joined.has(link) &&
        !link.rows &&
        link.from !== link.to &&
        (link.kind ?? 'elbow') === 'elbow',
    )
    for (const group of Map.groupBy(free, (link) => `${link[end].id} ${link.look}`).values()) {
      const far = new Set(group.map((link) => link[end === 'from' ? 'to' : 'from']))
      if (group.length < 2 || group.length > MOST_BRANCHES || far.size < group.length) continue
      for (const { id } of group) obstacles.removeArrow(id)
      const before = new Map(group.map((link) => [link, presentCost(obstacles, link, routes.get(link.id)!)]))
      const gainOf = (fan: Map<Link, Route>): number =>
        fan.size < 2 ? 0 : sum([...fan].map(([link, { cost }]) => before.get(link)! + COST.trunk - cost))
      const [best] = sortedBy(
        SIDES.flatMap((side) => REACHES.map((reach) => fanFrom(obstacles, group, end, side, reach, flow))),
        (fan) => -gainOf(fan),
      )
      const fan = gainOf(best!) > 0 ? best! : new Map<Link, Route>()
      const add = (link: Link): void =>
        obstacles.addArrow(link.id, routes.get(link.id)!.path, routes.get(link.id)!.label?.box)
      for (const [link, route] of fan) {
        routes.set(link.id, route)
        joined.add(link)
        add(link)
      }
      for (const link of group.filter((each) => !fan.has(each))) {
        // The trunk may have taken its place.
        const isDisplaced =
          fan.size > 0 && presentCost(obstacles, link, routes.get(link.id)!) > before.get(link)!
        if (isDisplaced) routes.set(link.id, routeOnTrial(obstacles, link, flow))
        add(link)
      }
    }
  }
  return joined
}
