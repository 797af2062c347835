import { DurableObject } from 'cloudflare:workers'
import { type Outcome, settle } from '../../protocol/problem.ts'
import { BackupEndpoint } from '../backup/backup-endpoint.ts'
import { MIGRATIONS } from '../migrations.ts'
import type { ToolServer } from '../board/features/fairies/tool-servers.ts'
import type { ObjectsEnv } from '../env.ts'
import type { FairyAgent } from './agent.ts'
import type { Toolkit, ToolkitFactory } from './toolkit.ts'
import type { BoardWrite, FairyStub, FairyIdentity } from './stub.ts'

/**
 * A fairy's Durable Object. The `agents` package is imported at the first message, since it would use up the
 * one second that Cloudflare gives a Worker to start.
 */
export abstract class FairyObject<Env extends ObjectsEnv> extends DurableObject<Env> implements FairyStub {
  #agent: Promise<FairyAgent> | undefined

  protected abstract kitFor(...args: Parameters<ToolkitFactory>): Toolkit

  #load(): Promise<FairyAgent> {
    return (this.#agent ??= import('./agent.ts').then(({ FairyAgent }) => new FairyAgent(this.ctx, this.env)))
  }

  async wake(identity: FairyIdentity): Promise<void> {
    await (await this.#load()).wake(identity, (...args) => this.kitFor(...args))
  }

  async interrupt(): Promise<void> {
    await (await this.#agent)?.interrupt()
  }

  probe(server: Omit<ToolServer, 'tools'>): Promise<Outcome<string[]>> {
    return settle(async () => (await this.#load()).probe(server))
  }

  chore(
    identity: FairyIdentity,
    origin: string,
    { operation, input }: BoardWrite,
    key: string,
  ): Promise<Outcome<unknown>> {
    return settle(() => this.kitFor(identity, { abilities: [], origin }).call(operation, input, key))
  }

  async forget(): Promise<void> {
    // Not awaited: the fairy's work may itself be waiting on the calling board.
    this.ctx.waitUntil(this.forgetNow())
  }

  async forgetNow(): Promise<void> {
    await (await this.#agent)?.finish()
    this.#agent = undefined
    await this.ctx.storage.deleteAll()
  }

  /** The `agents` package's tables hold nothing that outlasts a run. */
  get backupEndpoint(): BackupEndpoint {
    const isSaved = (table: string): boolean => !table.startsWith('cf_')
    const swap = async (replace: () => void): Promise<void> => {
      await (await this.#agent)?.finish()
      this.#agent = undefined
      replace()
    }
    return new BackupEndpoint(this.ctx.storage, { migrations: MIGRATIONS.fairy, isSaved, swap })
  }
}
