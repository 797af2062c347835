import { namesOf } from '../../../../protocol/lists.ts'
import { fairyOf, type FairyStub } from '../../../fairy/stub.ts'
import { modelChoiceOf } from '../../../models/settings.ts'
import type { Core } from '../../core/core.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { FairiesDeps } from './deps.ts'
import { Fairies } from './fairies.ts'
import { eraseRemovedFairies } from './roster.ts'
import { dropRequests, resumeForRequest } from './stopping.ts'
import { ToolServers } from './tool-servers.ts'
import { Usage } from './usage.ts'
import { reviewFairies, wakeFairies } from './waker.ts'

/** The name under which boards have their job runner stored, among their fairies' objects. */
const JOB_RUNNER = 'clerk'

export function installFairies(core: Core, steering: SteeringDeps): FairiesDeps {
  const { sql, env, hooks, scheduler, announce } = core
  const fairies = new Fairies(sql, announce)
  const objectOf = (id: string): FairyStub => fairyOf(env, core.info.summary().id, id)
  const deps: FairiesDeps = {
    ...{ ...core, ...steering, fairies, objectOf },
    usage: new Usage(sql, announce),
    toolServers: new ToolServers(sql, announce),
    fairyHooks: { onProgress: [], isLeading: [] },
    model: modelChoiceOf(env),
    jobRunner: () => objectOf(JOB_RUNNER),
  }

  steering.steeringHooks.onQueued.push((agent) => fairies.has(agent) && scheduler.schedule('fairies', 0))
  steering.steeringHooks.onHalt.push(({ name }) => dropRequests(deps, name))
  steering.steeringHooks.onRequest.push((by, to) => resumeForRequest(deps, by, to))
  steering.steeringHooks.alwaysListening.push(() => namesOf(fairies.all()))
  hooks.onLinkChange.push((_link, mayDirectAgents) => mayDirectAgents && scheduler.schedule('fairies', 0))
  hooks.onGrantChange.push((grant) => reviewFairies(deps, grant))
  hooks.onErase.push(() => Promise.all([JOB_RUNNER, ...fairies.ids()].map((id) => objectOf(id).forget())))
  scheduler.define('fairies', () => wakeFairies(deps))
  scheduler.define('removedFairies', () => eraseRemovedFairies(deps))
  return deps
}
