import { LIMITS } from '../../../../protocol/limits.ts'
import { idsOf } from '../../../../protocol/lists.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import { interrupt } from '../fairies/stopping.ts'
import type { Halt } from '../steering/deps.ts'
import type { FlowsDeps } from './deps.ts'
import { verdictIn, workOf } from './jobs.ts'
import { begin, due, finish, joined, type Value, type Verdict } from './machine.ts'
import { modelMadeFor } from './model-block.ts'
import type { Job, StoredFlowRun } from './runs.ts'

/** Moves a run on: takes in what its jobs have come to, and starts the blocks that are next. */

/** Milliseconds in which an agent that has acked a step may still answer it. */
const AFTER_ACK = 60_000

const isPaid = ({ kind }: { kind: string }): boolean => ['do', 'if', 'image', 'model'].includes(kind)

/** An agent that runs a flow waits on its inbox. */
export function tellRunner(
  { messages, agents }: FlowsDeps,
  { id, by, isByAgent, ending, jobs }: StoredFlowRun,
): void {
  if (!isByAgent || agents.get(by)?.ended || (!ending && jobs.length > 0)) return
  const how = ending
    ? [`${ending.status}.`, ending.reason, 'getFlow has its results.']
    : ['paused. runFlow goes on with it.']
  // A pause or a stop may be a person's, and must not set a fairy to running the flow again.
  const kind = ending && ending.status !== 'stopped' ? 'flowEnded' : undefined
  messages.notify(by, { kind, text: [`The run ${id}:`, ...how].filter(Boolean).join(' ') })
}

export function endRun(
  deps: FlowsDeps,
  run: StoredFlowRun,
  ending: NonNullable<StoredFlowRun['ending']>,
): void {
  const { queue, timeline, announce } = deps
  if (run.jobs.some(({ message }) => message)) interrupt(deps, [run.to])
  for (const { message } of run.jobs) if (message) queue.finish(message, run.to!, 'failed')
  if (run.jobs.length > 0) announce('messages', 'agents')
  for (const block of run.blocks) block.isRunning = false
  Object.assign(run, { ending, jobs: [] })
  const how = ending.reason ? `${ending.status}: ${ending.reason}` : ending.status
  timeline.record({ name: 'Drawroom' }, 'control', `ended the flow's run ${run.id}, ${how}`)
}

/** Ends the runs whose steps a halted agent does, and those that it started. */
export function stopRunsOf(deps: FlowsDeps, { name, how }: Halt): void {
  const family = deps.agents.family(name)
  for (const run of deps.runs.open()) {
    const isRunner = run.isByAgent && family.includes(run.by)
    if (!isRunner && !family.includes(run.to ?? '')) continue
    endRun(deps, run, { status: 'stopped', reason: `${quote(name)} was ${how}.` })
    deps.runs.save(run)
    if (!isRunner) tellRunner(deps, run)
  }
}

export const failAt = (deps: FlowsDeps, run: StoredFlowRun, block: number, why: string): void =>
  endRun(deps, run, { status: 'failed', block, reason: `${quote(run.blocks[block]!.id)}: ${why}` })

function refuseIfTooLarge(run: StoredFlowRun): void {
  if (JSON.stringify(run).length > LIMITS.flowLength)
    throw new Problem('too_large', `a run holds ${LIMITS.flowLength} characters at most.`)
}

export function complete(run: StoredFlowRun, job: Job, result: Value, verdict?: Verdict): void {
  run.jobs = run.jobs.filter((each) => each !== job)
  finish(run, job.block, result, verdict)
}

function collect(deps: FlowsDeps, run: StoredFlowRun, job: Job): void {
  const { messages, queue } = deps
  const answer = job.message && messages.answerTo(job.message)
  const status = job.message && (messages.get(job.message)?.status ?? 'failed')
  if (status === 'failed')
    throw new Problem('unavailable', answer ? answer.text : `${quote(run.to!)} did not answer.`)
  if (answer) {
    // A person may answer in the agent's place.
    queue.finish(job.message!, run.to!, 'done')
    const verdict = job.gives && verdictIn(answer.text)
    const unusable = (why: string): Problem =>
      new Problem('bad_input', `the answer was ${quote(answer.text, 100)}, ${why}.`)
    if (run.blocks[job.block]!.kind === 'model') {
      const model = modelMadeFor(deps, job, answer.from, idsOf(answer.shapes))
      if (!model) throw unusable('and no model is on the board')
      return complete(run, job, { text: `The 3D model ${model}`, pictures: [model] })
    }
    if (job.gives && !verdict) throw unusable('which does not start with yes, no or maybe')
    const isLedOn = run.wires.some(({ from, when }) => from === job.block && when?.includes('maybe'))
    if (verdict === 'maybe' && !isLedOn) throw unusable('and no arrow out of it says maybe')
    complete(run, job, job.gives ?? { text: answer.text, pictures: [] }, verdict)
    return refuseIfTooLarge(run)
  }
  if (status === 'done') job.due = Math.min(job.due, Date.now() + AFTER_ACK)
  if (Date.now() < job.due) return
  throw new Problem(
    'unavailable',
    status === 'done'
      ? `${quote(run.to!)} acked the step, and gave no answer.`
      : `not done within ${LIMITS.flowMinutes} minutes.`,
  )
}

function start(deps: FlowsDeps, run: StoredFlowRun, i: number): void {
  const block = run.blocks[i]!
  if (block.turns >= LIMITS.flowTurns)
    throw new Problem('too_large', `it has run ${LIMITS.flowTurns} times, which is the limit of a loop.`)
  if (
    isPaid(block) &&
    run.blocks.filter(isPaid).reduce((sum, { turns }) => sum + turns, 0) >= LIMITS.flowSteps
  )
    throw new Problem('too_large', `the run has taken ${LIMITS.flowSteps} steps, which is the limit.`)
  const given = begin(run, i)
  if (given.reduce((sum, { text }) => sum + text.length, 0) > LIMITS.flowInput)
    throw new Problem('too_large', `its inputs are longer than ${LIMITS.flowInput} characters.`)
  const work = workOf(deps, run, i, given)
  if (work.message || work.chore)
    run.jobs.push({ block: i, due: Date.now() + LIMITS.flowMinutes * 60_000, ...work })
  else finish(run, i, work.gives ?? joined(given))
  refuseIfTooLarge(run)
}

/** It changes the run in place, for the caller to store in the same transaction. */
export function advance(deps: FlowsDeps, run: StoredFlowRun): void {
  let current = 0
  try {
    for (const job of run.jobs) {
      current = job.block
      collect(deps, run, job)
    }
    for (let next; run.pace !== 'hold' && (next = due(run)).length > 0;) {
      for (current of next) start(deps, run, current)
      if (run.pace === 'step') run.pace = 'hold'
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error
    return failAt(deps, run, current, error.message)
  }
  if (run.jobs.length === 0 && due(run).length === 0) endRun(deps, run, { status: 'done' })
}
