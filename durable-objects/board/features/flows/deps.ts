import type { Chosen } from '../../../models/settings.ts'
import type { Core } from '../../core/core.ts'
import type { FairiesDeps } from '../fairies/deps.ts'
import type { Runs } from './runs.ts'

/** A flow is a program drawn as shapes and arrows, whose steps an agent does. */
export interface FlowsDeps extends FairiesDeps, Pick<Core, 'sql'> {
  runs: Runs
  imageModel: Chosen
}
