import type { Core } from '../../core/core.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import { Areas } from './areas.ts'
import type { AreasDeps } from './deps.ts'
import { makeZoneJobs } from './zone-jobs.ts'

export function installAreas({ sql, hooks, scheduler, announce }: Core, steering: SteeringDeps): AreasDeps {
  const areas = new Areas(sql, steering.directors, announce, (delay) => scheduler.schedule('zones', delay))
  const deps = { ...steering, areas }
  hooks.onCommit.push(({ actor, proposal }) => areas.noteEntries(actor, proposal.changes))
  hooks.onLinkChange.push((link, mayDirectAgents) => mayDirectAgents || areas.withdraw(link))
  scheduler.define('zones', async () => sql.transaction(() => makeZoneJobs(deps)))
  return deps
}
