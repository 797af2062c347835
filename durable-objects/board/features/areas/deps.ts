import type { Core } from '../../core/core.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { Areas } from './areas.ts'

/** An area is a frame with a note for agents, or a zone: a frame with an instruction for what is put in it. */
export interface AreasDeps
  extends
    Pick<Core, 'records' | 'shapes' | 'sockets' | 'idempotency'>,
    Pick<SteeringDeps, 'agents' | 'directors' | 'messages' | 'queue' | 'timeline'> {
  areas: Areas
}
