import type { Core } from '../../core/core.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { ToursDeps } from './deps.ts'
import { Tours } from './tours.ts'

/** Milliseconds in which a presenter's tab can reconnect and keep its followers. */
const GRACE = 3000

export function installTours(core: Core, { steeringHooks }: SteeringDeps): ToursDeps {
  const { hooks, scheduler, sockets } = core
  const tours = new Tours(core.sql, core.announce)
  hooks.onLeave.push(
    ({ name }) => tours.presenting?.by === name && scheduler.schedule('presenterLeft', GRACE),
  )
  scheduler.define('presenterLeft', async () => {
    const presenter = tours.presenterIdleFor(GRACE)
    if (presenter && !sockets.hasTabOf(presenter)) tours.presenting = undefined
  })
  steeringHooks.onHalt.push(({ name, how }) => {
    if (how === 'ended' && tours.presenting?.by === name) tours.presenting = undefined
  })
  return { ...core, tours }
}
