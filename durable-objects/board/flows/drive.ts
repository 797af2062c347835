import type { Outcome } from '../../../protocol/problem.ts'
import type { GrantState } from '../../workspace/access.ts'
import type { Parts } from '../parts.ts'
import { advance, complete, endRun, failAt, tellRunner } from './advance.ts'
import { due } from './machine.ts'
import type { Job, StoredFlowRun } from './runs.ts'
import { logError } from '../../log.ts'

/** An answer starts a look at once. This is for deadlines, and for chores that were cut off or had to wait. */
const WATCH = 10_000

interface Needs {
  storage: DurableObjectStorage
  grantState(grant: string): Promise<GrantState>
}

const keyOf = (run: StoredFlowRun, { block }: Job): string => `${run.id} ${block}.${run.blocks[block]!.turns}`

/** Works on the run as it is stored now, and stores it again if that changed it. */
function change(parts: Parts, { storage }: Needs, id: string, work: (run: StoredFlowRun) => void): void {
  storage.transactionSync(() => {
    const run = parts.runs.get(id)
    if (!run || run.ending) return
    const before = JSON.stringify(run)
    work(run)
    if (JSON.stringify(run) === before) return
    parts.runs.save(run)
    if (run.ending || (run.pace === 'hold' && due(structuredClone(run)).length > 0)) tellRunner(parts, run)
  })
}

function settleChore(parts: Parts, run: StoredFlowRun, key: string, outcome: Outcome<unknown>): void {
  const job = run.jobs.find((each) => keyOf(run, each) === key)
  // It is given again once the person has let go of the shape.
  if (
    !job ||
    ('problem' in outcome &&
      ['held', 'stale', 'rate_limited', 'restoring', 'disk_full'].includes(outcome.problem.code))
  )
    return
  if ('problem' in outcome) return failAt(parts, run, job.block, outcome.problem.detail)
  complete(run, job, job.gives!)
  parts.scheduler.schedule('flows', 0)
}

/** A chore may take a minute, which the board's other jobs must not wait for. Its key keeps it from being done twice. */
function giveChores(parts: Parts, needs: Needs, run: StoredFlowRun): void {
  const { runs, info } = parts
  for (const job of run.jobs) {
    const key = keyOf(run, job)
    if (!job.chore || runs.chores.has(key)) continue
    runs.chores.add(key)
    parts
      .jobRunner()
      .chore({ board: info.summary().id, actor: run.writer }, run.origin, job.chore, `flow ${key}`)
      .then((outcome) => change(parts, needs, run.id, (now) => settleChore(parts, now, key, outcome)))
      .catch((error: unknown) => logError('chore cut off', error))
      .finally(() => runs.chores.delete(key))
  }
}

/** The board's job for flows. It gives the delay until it should look again, if it should. */
export async function driveFlows(parts: Parts, needs: Needs): Promise<number | undefined> {
  for (const { id, writer } of parts.runs.open()) {
    const isAllowed = !writer.grant || (await needs.grantState(writer.grant)) === 'active'
    change(parts, needs, id, (run) =>
      isAllowed
        ? advance(parts, run)
        : endRun(parts, run, { status: 'stopped', reason: 'The access of whoever ran it has ended.' }),
    )
  }
  const busy = parts.runs.open().filter(({ jobs }) => jobs.length > 0)
  for (const run of busy) giveChores(parts, needs, run)
  return busy.length > 0 ? WATCH : undefined
}
