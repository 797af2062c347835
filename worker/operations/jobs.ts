import { sha256 } from 'hono/utils/crypto'
import type { JobRequest, Started } from '../../durable-objects/workspace/jobs/jobs.ts'
import { workspaceOf, type WorkspaceStub } from '../../durable-objects/workspace/stub.ts'
import type { Output } from '../../protocol/operations.ts'
import { type Outcome, unwrap } from '../../protocol/problem.ts'
import { type Call, callerForWorkspace } from './call.ts'

/** Milliseconds for which a workspace that does not answer is asked again. It goes on with the job when it is back. */
const PATIENCE = 30_000

/** Starts a job in the workspace, and returns its result once it is done. A repeat with the same idempotency key waits for the same job. */
export async function runJob<Result>(
  call: Call,
  start: (jobs: WorkspaceStub['jobs'], request: JobRequest) => Started<Result>,
): Promise<Result> {
  const caller = callerForWorkspace(call)
  const id = caller.key ? (await sha256(JSON.stringify([caller.actor.id, caller.key])))! : crypto.randomUUID()
  const { known } = unwrap(await start(workspaceOf(call.env).jobs, { id, caller }))
  if (known) return known
  let outcome: Outcome<unknown> | undefined
  for (let silentSince: number | undefined; !outcome;) {
    try {
      outcome = await workspaceOf(call.env).jobs.advance(id)
      silentSince = undefined
    } catch (error) {
      const silence = Date.now() - (silentSince ??= Date.now())
      if (silence > PATIENCE) throw error
      await scheduler.wait(1 + silence / 20)
    }
  }
  return unwrap(outcome as Outcome<Result>)
}

export const listJobs = async ({ env, caller }: Call): Promise<Output<'listJobs'>> => ({
  jobs: await workspaceOf(env).jobs.list(caller.actor),
})
