import type { Core } from '../../core/core.ts'
import type { AreasDeps } from '../areas/deps.ts'
import type { FairiesDeps } from '../fairies/deps.ts'
import { callTeamOff } from './call-off.ts'
import type { TeamsDeps } from './deps.ts'
import { checkTeams, moveTeamTasks } from './check-teams.ts'
import { refuseTeammatesFrame } from './policy.ts'
import { Teams } from './teams.ts'

export function installTeams(core: Core, fairies: FairiesDeps, { areas }: AreasDeps): TeamsDeps {
  const { sql, hooks, scheduler } = core
  const teams = new Teams(sql, fairies.tasks, core.announce)
  const deps = { ...core, ...fairies, areas, teams }
  fairies.fairyHooks.onProgress.push((fairy, report) => moveTeamTasks(deps, fairy, report))
  fairies.fairyHooks.isLeading.push((name) => teams.isLeading(name))
  fairies.steeringHooks.onHalt.push((halt) => callTeamOff(deps, halt))
  hooks.policies.push((write) => refuseTeammatesFrame(deps, write))
  hooks.onAnnounce.push((topic) => {
    if ((topic === 'tasks' || topic === 'messages') && teams.isAtWork) scheduler.schedule('teams', 0)
  })
  scheduler.define('teams', () => checkTeams(deps))
  return deps
}
