import type { Core } from '../../core/core.ts'
import type { DrawDeps } from '../../drawing/deps.ts'
import type { FairiesDeps } from '../fairies/deps.ts'
import type { Teams } from './teams.ts'

/** A team is agents among whom a lead has split a request, each with a task and a frame. */
export interface TeamsDeps extends FairiesDeps, DrawDeps, Pick<Core, 'sql'> {
  teams: Teams
}
