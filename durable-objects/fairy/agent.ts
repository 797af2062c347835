import { Agent } from 'agents'
import { Problem, unwrap } from '../../protocol/problem.ts'
import type { FairyStatus, ProgressReport } from '../board/features/fairies/progress.ts'
import type { ToolServer } from '../board/features/fairies/tool-servers.ts'
import { boardOf } from '../board/stub.ts'
import type { ObjectsEnv } from '../env.ts'
import { exemptOriginsOf } from '../outbound/address-rule.ts'
import { Outbound } from '../outbound/guard.ts'
import { Sql } from '../sql.ts'
import { workspaceOf } from '../workspace/stub.ts'
import { letOthersRun } from '../yielding.ts'
import { soonestOf } from './back-off.ts'
import type { ToolkitFactory } from './toolkit.ts'
import { Memory } from './memory.ts'
import { askModel } from './model.ts'
import type { FairyDeps } from './deps.ts'
import { ExternalServers } from './external-servers.ts'
import { FlowSteps } from './flow-steps.ts'
import type { FairyIdentity } from './stub.ts'
import { AgentLoop } from './agent-loop.ts'
import { logError } from '../log.ts'

/**
 * Runs one fairy. Its board wakes it when it has a message, and again every few seconds until it has none, so
 * it needs no alarm of its own to resume after a crash.
 */
export class FairyAgent extends Agent<ObjectsEnv & Cloudflare.Env> {
  #deps: FairyDeps | undefined
  #work: AgentLoop | undefined
  #steps: FlowSteps | undefined
  #done: Promise<void> = Promise.resolve()
  #isWanted = false
  #isFinished = false
  #identity: FairyIdentity | undefined
  readonly #outside = new ExternalServers(
    this.mcp,
    new Outbound(exemptOriginsOf(this.env)),
    async (input) => {
      const { board, actor } = this.#identity!
      return unwrap(await boardOf(this.env, board).invoke({ actor }, 'toolServerToken', input))
    },
  )

  probe(server: Omit<ToolServer, 'tools'>): Promise<string[]> {
    return this.#outside.probe(server)
  }

  async wake(identity: FairyIdentity, kitFor: ToolkitFactory): Promise<void> {
    this.#isWanted = true
    if (this.#work) return this.#work.checkForInterrupt()
    const memory = new Memory(new Sql(this.ctx.storage))
    const { board, actor } = (this.#identity = identity)
    const deps: FairyDeps = {
      model: `${this.env.MODEL} ${board} ${actor.id}`,
      askModel: async (...args) => {
        const workspace = workspaceOf(this.env)
        unwrap(await workspace.checkTokens())
        await letOthersRun()
        const step = await askModel(this.env, ...args)
        await workspace.spendTokens(step.tokens)
        return step
      },
      memory,
      outside: this.#outside,
      reportProgress: async (report) => {
        const status = await this.#report(identity, report, memory).catch((error: unknown) => {
          if (error instanceof Problem) this.#steps?.abortAll()
          throw error
        })
        this.#steps ??= new FlowSteps(deps)
        this.#steps.take(status)
        return status
      },
      kitFor: (fairy, startedAt) => kitFor({ board, actor: { ...actor, startedAt } }, fairy),
    }
    this.#deps = deps
    this.#work = new AgentLoop(deps)
    this.#done = this.#run(this.#work)
  }

  async #report(
    { board, actor }: FairyIdentity,
    report: ProgressReport,
    { progress }: Memory,
  ): Promise<FairyStatus> {
    await letOthersRun()
    if (this.#isFinished) throw new Problem('not_found', 'The fairy is gone.')
    const retryAt = soonestOf([progress.run?.retry, ...(this.#steps?.retries.values() ?? [])])
    return unwrap(
      await boardOf(this.env, board).invoke({ actor }, 'reportFairyProgress', { ...report, retryAt }),
    )
  }

  async #run(work: AgentLoop): Promise<void> {
    try {
      // A message may arrive between the loop's last check and its return.
      while (this.#isWanted) {
        this.#isWanted = false
        await work.run().finally(() => this.#outside.close())
      }
    } catch (error) {
      // A `Problem` means that the fairy, its board or its keeper's access is gone. After other errors the
      // board wakes it again.
      if (!(error instanceof Problem)) logError('fairy stopped', error)
    } finally {
      this.#work = undefined
    }
  }

  /** Aborts the calls to the model that are no longer wanted. */
  async interrupt(): Promise<void> {
    this.#isWanted = true
    if (this.#work) return this.#work.checkForInterrupt()
    // With no run under way, steps of flows may be. Any report aborts those that have been dropped.
    await this.#deps?.reportProgress({}).catch(() => {})
  }

  /** Ends its work at its next progress report, for good. */
  async finish(): Promise<void> {
    this.#isFinished = true
    await this.interrupt()
    await this.#done
  }
}
