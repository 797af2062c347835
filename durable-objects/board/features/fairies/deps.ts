import type { FairyStub } from '../../../fairy/stub.ts'
import type { Chosen } from '../../../models/settings.ts'
import type { Core } from '../../core/core.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { Fairies, StoredFairy } from './fairies.ts'
import type { ProgressReport } from './progress.ts'
import type { ToolServers } from './tool-servers.ts'
import type { Usage } from './usage.ts'

/** Where other features plug into fairies. */
export interface FairyHooks {
  onProgress: ((fairy: StoredFairy, report: ProgressReport) => void)[]
  /** Each says whether a fairy is waiting for work that it has handed out. */
  isLeading: ((name: string) => boolean)[]
}

/** A fairy is an agent that runs on the server, in a Durable Object of its own. */
export interface FairiesDeps extends SteeringDeps, Pick<Core, 'info' | 'scheduler' | 'grants'> {
  fairies: Fairies
  usage: Usage
  toolServers: ToolServers
  fairyHooks: FairyHooks
  model: Chosen
  objectOf(fairy: string): FairyStub
  /** Runs a flow's writes and image requests, and probes tool servers, off the board's thread. */
  jobRunner(): FairyStub
}
