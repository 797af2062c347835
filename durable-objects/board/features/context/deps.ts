import type { Core } from '../../core/core.ts'
import type { LinkDeps } from '../../core/shape-links.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { Pins } from './pins.ts'
import type { Pointers } from './pointers.ts'

/** Context is what an agent should read first, and where it wants people to look: pins and pointers. */
export interface ContextDeps
  extends LinkDeps, Pick<Core, 'idempotency' | 'sockets'>, Pick<SteeringDeps, 'timeline'> {
  pins: Pins
  pointers: Pointers
}
