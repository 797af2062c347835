import { Problem } from '../../../../protocol/problem.ts'
import { imageChoiceOf } from '../../../models/settings.ts'
import type { Core } from '../../core/core.ts'
import type { FairiesDeps } from '../fairies/deps.ts'
import { stopRunsOf } from './advance.ts'
import { checkAnswer } from './answers.ts'
import type { FlowsDeps } from './deps.ts'
import { driveFlows } from './drive.ts'
import { Runs } from './runs.ts'

export function installFlows(
  { sql, env, hooks, scheduler, announce }: Core,
  fairies: FairiesDeps,
): FlowsDeps {
  const runs = new Runs(sql, announce)
  const deps = { ...fairies, sql, runs, imageModel: imageChoiceOf(env) }
  fairies.steeringHooks.onAnswer.push((...answer) => checkAnswer(deps, ...answer))
  fairies.steeringHooks.onHalt.push((halt) => stopRunsOf(deps, halt))
  hooks.policies.push(({ actor: { run } }) => {
    if (run && runs.get(run)?.ending) throw new Problem('stopped', 'The run of this flow has ended.')
  })
  hooks.onAnnounce.push((topic) => topic === 'messages' && runs.isAnyOpen && scheduler.schedule('flows', 0))
  hooks.onGrantChange.push(() => void (deps.runs.open().length > 0 && scheduler.schedule('flows', 0)))
  hooks.onLinkChange.push((_link, mayDirectAgents) => mayDirectAgents || scheduler.schedule('flows', 0))
  scheduler.define('flows', () => driveFlows(deps))
  return deps
}
