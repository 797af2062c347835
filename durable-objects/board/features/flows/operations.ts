import type { Actor } from '../../../../protocol/actor.ts'
import { FLOW_ACTOR } from '../../../../protocol/flows.ts'
import { historyStartOf } from '../../../../protocol/guests.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { idsOf } from '../../../../protocol/lists.ts'
import type { Input } from '../../../../protocol/operations.ts'
import type { FlowRun } from '../../../../protocol/operations/flows.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { clip, quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import type { Handler } from '../../core/handler.ts'
import { candidatesFor } from '../fairies/candidates.ts'
import { addFairy, lastingGrantOf } from '../fairies/roster.ts'
import { isShownTo } from '../../core/visibility.ts'
import { engage } from '../fairies/stopping.ts'
import { authorityOf } from '../steering/directors.ts'
import { advance, endRun, tellRunner } from './advance.ts'
import type { FlowsDeps } from './deps.ts'
import { due, isStep, type Machine } from './machine.ts'
import { programAt, type ShapeBlock } from './program.ts'
import type { StoredFlowRun } from './runs.ts'

/** Characters of each result in a list. */
const BRIEF = 200

function shown(run: StoredFlowRun, length = Infinity): FlowRun {
  const { id, by, to, at, ending, jobs, pace } = run
  const next = ending ? [] : due(structuredClone(run))
  function statusOf(i: number): FlowRun['blocks'][number]['status'] {
    const { isRunning, result } = run.blocks[i]!
    if (ending?.block === i) return 'failed'
    return isRunning ? 'running' : next.includes(i) ? 'next' : result ? 'done' : 'idle'
  }
  return {
    ...{ id, by, to, at, reason: ending?.reason },
    status: ending?.status ?? (jobs.length === 0 && pace === 'hold' ? 'paused' : 'running'),
    blocks: run.blocks.map(({ id: name, record, kind, turns, result, verdict }, i) => ({
      ...{ id: name, record, kind, turns, status: statusOf(i) },
      result: verdict ?? (result && clip(result.text || result.pictures.join(', '), length)),
    })),
  }
}

/** A fairy has no tools to make a file with. */
function agentForModels(deps: FlowsDeps, actor: Actor, named: string | undefined): string {
  const { listening, seen } = candidatesFor(deps, actor)
  const name = named ?? listening[0] ?? (actor.kind === 'agent' ? actor.name : seen[0])
  if (name && !deps.fairies.has(deps.agents.meant(name))) return name
  throw new Problem(
    'not_configured',
    'A Model block needs a connected agent that can make a .glb file. A fairy cannot.',
  )
}

function agentForSteps(deps: FlowsDeps, actor: Actor, origin: string): string {
  const { fairies, listening, seen } = candidatesFor(deps, actor)
  const ready = fairies[0]?.name ?? listening[0]
  if (ready) return ready
  // An agent must not get round a person's stop by adding another fairy.
  const [stopped] = deps.fairies.all()
  if (stopped) return stopped.name
  if (!('setup' in deps.model)) return addFairy(deps, actor, { origin }).name
  const last = actor.kind === 'agent' ? actor.name : seen[0]
  if (last) return last
  throw new Problem(
    'not_configured',
    `No agent is here to do its steps. Connect one, or set up a model: ${deps.model.setup}`,
  )
}

function create(
  deps: FlowsDeps,
  actor: Actor,
  program: Machine<ShapeBlock>,
  origin: string,
  named?: string,
): StoredFlowRun {
  const { runs, agents, timeline, imageModel } = deps
  const open = runs.open()
  if (open.length >= LIMITS.openFlows)
    throw new Problem(
      'too_large',
      `A board has ${LIMITS.openFlows} runs at a time. Stop one of ${idsOf(open).join(', ')}.`,
    )
  if (JSON.stringify(program).length > LIMITS.flowLength)
    throw new Problem('too_large', `a run holds ${LIMITS.flowLength} characters at most.`, 'shape')
  if ('setup' in imageModel && program.blocks.some(({ kind }) => kind === 'image'))
    throw new Problem('not_configured', `No image model is set up. ${imageModel.setup}`)
  const chosen = program.blocks.some(({ kind }) => kind === 'model')
    ? agentForModels(deps, actor, named)
    : named
  const to = program.blocks.some(isStep)
    ? agents.address(agents.meant(chosen ?? agentForSteps(deps, actor, origin)))
    : undefined
  if (to) engage(deps, actor, to, 'to')
  if (to && agents.get(to)!.stoppedBy)
    throw new Problem('stopped', `${quote(to)} is stopped. Resume it, or name another.`, 'to')
  // As a worker, so that the fence, the stop and the undo of that agent hold for what the flow writes.
  const own = actor.kind === 'agent' ? (actor.under ?? actor.name) : undefined
  const under = to ? (agents.get(to)!.under ?? to) : own
  const who = under ? ({ kind: 'agent', id: FLOW_ACTOR, name: `${under}/flow`, under } as const) : actor
  const writer: Actor = {
    ...who,
    role: 'editor',
    grant: lastingGrantOf(actor),
    guest: actor.guest,
    member: authorityOf(actor),
    startedAt: agents.haltedAt({ name: who.name, under }),
  }
  const run = runs.add({
    ...program,
    by: actor.name,
    isByAgent: actor.kind === 'agent',
    at: new Date().toISOString(),
    to,
    writer,
    origin,
    pace: 'run',
    jobs: [],
  })
  const shapes = program.blocks.map(({ id, record }) => ({ id, record }))
  timeline.record(actor, 'control', `started the flow's run ${run.id}`, { shapes })
  return run
}

export async function runFlow(
  deps: FlowsDeps,
  { shape, step, to, origin }: Input<'runFlow'> & { origin: string },
  caller: Caller,
): Promise<FlowRun> {
  const { runs, scheduler } = deps
  const { actor } = caller
  const outline = await deps.outlines.current()
  const start = outline.require(shape, 'shape')
  const openWith = (records: string[]): StoredFlowRun | undefined =>
    runs.open().find(({ blocks }) => blocks.some(({ record }) => records.includes(record)))
  return deps.idempotency.keep(caller, () => {
    let run = openWith([start.id])
    if (!run) {
      const program = programAt(outline, start)
      run = openWith(program.blocks.map(({ record }) => record)) ?? create(deps, actor, program, origin, to)
    }
    if (run.writer.guest?.link !== actor.guest?.link && !isShownTo(actor, run.at))
      throw new Problem(
        'taken',
        'it has a run from before your link was made. Ask the owner to stop that.',
        'shape',
      )
    if (to && run.to && run.to.toLowerCase() !== to.toLowerCase())
      throw new Problem(
        'taken',
        `its run ${run.id} is under way with ${quote(run.to)}. Stop that first.`,
        'to',
      )
    run.pace = !step ? 'run' : run.jobs.length > 0 ? 'hold' : 'step'
    advance(deps, run)
    runs.save(run)
    scheduler.schedule('flows', 0)
    return shown(run)
  })
}

export const listFlows: Handler<FlowsDeps, 'listFlows'> = ({ runs }, _input, { actor }) => ({
  runs: runs.all().flatMap((run) => (isShownTo(actor, run.at) ? shown(run, BRIEF) : [])),
})

export const getFlow: Handler<FlowsDeps, 'getFlow'> = ({ runs }, { id }, { actor }) =>
  shown(runs.require(id, historyStartOf(actor)))

export const stopFlow: Handler<FlowsDeps, 'stopFlow'> = (deps, { id }, caller) =>
  deps.idempotency.once(caller, () => {
    const run = deps.runs.require(id, historyStartOf(caller.actor))
    if (run.ending) return shown(run)
    endRun(deps, run, { status: 'stopped', reason: `By ${quote(caller.actor.name)}.` })
    deps.runs.save(run)
    if (run.by !== caller.actor.name) tellRunner(deps, run)
    return shown(run)
  })
