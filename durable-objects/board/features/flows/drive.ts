import type { Outcome } from '../../../../protocol/problem.ts'
import { advance, complete, endRun, failAt, tellRunner } from './advance.ts'
import type { FlowsDeps } from './deps.ts'
import { due } from './machine.ts'
import type { Job, StoredFlowRun } from './runs.ts'
import { logError } from '../../../log.ts'

/** Milliseconds between checks of deadlines, and of writes that were cut off or had to wait. An answer starts a check at once. */
const WATCH = 10_000

/** Refusals that pass, as when a person lets go of the shape. The write is then tried again. */
const PASSING = ['held', 'stale', 'rate_limited', 'restoring', 'disk_full']

const keyOf = (run: StoredFlowRun, { block }: Job): string => `${run.id} ${block}.${run.blocks[block]!.turns}`

/** Works on the run as it is stored now, and stores it again if that changed it. */
function change(deps: FlowsDeps, id: string, work: (run: StoredFlowRun) => void): void {
  deps.sql.transaction(() => {
    const run = deps.runs.get(id)
    if (!run || run.ending) return
    const before = JSON.stringify(run)
    work(run)
    if (JSON.stringify(run) === before) return
    deps.runs.save(run)
    if (run.ending || (run.pace === 'hold' && due(structuredClone(run)).length > 0)) tellRunner(deps, run)
  })
}

function settleChore(deps: FlowsDeps, run: StoredFlowRun, key: string, outcome: Outcome<unknown>): void {
  const job = run.jobs.find((each) => keyOf(run, each) === key)
  if (!job || ('problem' in outcome && PASSING.includes(outcome.problem.code))) return
  if ('problem' in outcome) return failAt(deps, run, job.block, outcome.problem.detail)
  complete(run, job, job.gives!)
  deps.scheduler.schedule('flows', 0)
}

/** A chore may take a minute, which the board's other jobs must not wait for. Its key keeps it from being done twice. */
function giveChores(deps: FlowsDeps, run: StoredFlowRun): void {
  const { runs, info } = deps
  for (const job of run.jobs) {
    const key = keyOf(run, job)
    if (!job.chore || runs.chores.has(key)) continue
    runs.chores.add(key)
    deps
      .jobRunner()
      .chore(
        { board: info.summary().id, actor: { ...run.writer, run: run.id } },
        run.origin,
        job.chore,
        `flow ${key}`,
      )
      .then((outcome) => change(deps, run.id, (now) => settleChore(deps, now, key, outcome)))
      .catch((error: unknown) => logError('chore cut off', error))
      .finally(() => runs.chores.delete(key))
  }
}

/** The board's job for flows. Returns the delay until its next run, or undefined if it needs none. */
export async function driveFlows(deps: FlowsDeps): Promise<number | undefined> {
  for (const { id, writer } of deps.runs.open()) {
    const isAllowed = (await deps.grants.stateOf(writer.grant)) === 'active'
    change(deps, id, (run) =>
      isAllowed
        ? advance(deps, run)
        : endRun(deps, run, { status: 'stopped', reason: 'The access of whoever ran it has ended.' }),
    )
  }
  const busy = deps.runs.open().filter(({ jobs }) => jobs.length > 0)
  for (const run of busy) giveChores(deps, run)
  return busy.length > 0 ? WATCH : undefined
}
