import { Agent } from 'agents'
import { Problem, unwrap } from '../../protocol/problem.ts'
import type { ToolServer } from '../board/features/fairies/tool-servers.ts'
import { boardOf } from '../board/stub.ts'
import type { ObjectsEnv } from '../env.ts'
import { exemptOriginsOf } from '../outbound/address-rule.ts'
import { Outbound } from '../outbound/guard.ts'
import { workspaceOf } from '../workspace/stub.ts'
import type { KitMaker } from './kit.ts'
import { Memory } from './memory.ts'
import { askModel } from './model.ts'
import type { Needs } from './needs.ts'
import { Outside } from './outside.ts'
import { Steps } from './steps.ts'
import type { Summons } from './stub.ts'
import { Work } from './work.ts'
import { logError } from '../log.ts'

/**
 * One fairy. Its board wakes it when it has a message, and again every few seconds until it has none, so it
 * needs no alarm of its own to go on after a crash.
 */
export class FairyAgent extends Agent<ObjectsEnv & Cloudflare.Env> {
  #work: Work | undefined
  #steps: Steps | undefined
  #done: Promise<void> = Promise.resolve()
  #isWanted = false
  #isFinished = false
  readonly #outside = new Outside(this.mcp, new Outbound(exemptOriginsOf(this.env)))

  probe(server: Omit<ToolServer, 'tools'>): Promise<string[]> {
    return this.#outside.probe(server)
  }

  async wake(summons: Summons, kitFor: KitMaker): Promise<void> {
    this.#isWanted = true
    if (this.#work) return this.#work.heed()
    const { board, actor } = summons
    const needs: Needs = {
      askModel: async (...args) => {
        const workspace = workspaceOf(this.env)
        unwrap(await workspace.checkTokens())
        const step = await askModel(this.env, ...args)
        await workspace.spendTokens(step.tokens)
        return step
      },
      memory: new Memory(this.ctx.storage),
      outside: this.#outside,
      reportProgress: async (report) => {
        if (this.#isFinished) throw new Problem('not_found', 'The fairy is gone.')
        const status = unwrap(await boardOf(this.env, board).invoke({ actor }, 'reportFairyProgress', report))
        this.#steps ??= new Steps(needs)
        this.#steps.take(status)
        return status
      },
      kitFor: (fairy) => kitFor(summons, fairy),
    }
    this.#work = new Work(needs)
    this.#done = this.#run(this.#work)
  }

  async #run(work: Work): Promise<void> {
    try {
      // A message may come between its last look and its end.
      while (this.#isWanted) {
        this.#isWanted = false
        await work.run().finally(() => this.#outside.close())
      }
    } catch (error) {
      // A refusal means that the fairy, its board or its keeper's access is gone. After anything else the board wakes it again.
      if (!(error instanceof Problem)) logError('fairy stopped', error)
    } finally {
      this.#work = undefined
    }
  }

  /** Ends its work at its next progress report, for good. */
  async finish(): Promise<void> {
    this.#isFinished = true
    await this.#work?.heed()
    await this.#done
  }
}
