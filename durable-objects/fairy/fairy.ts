import { DurableObject } from 'cloudflare:workers'
import type { KeptFairy } from '../board/fairies/fairies.ts'
import type { FairyStub, ObjectsEnv, Summons } from '../env.ts'
import type { FairyAgent } from './agent.ts'
import type { Kit } from './kit.ts'

/** A fairy's object. Its `Agent` is made at the first message: that package would use up the second that Cloudflare gives a Worker to start. */
export abstract class FairyObject<Env extends ObjectsEnv> extends DurableObject<Env> implements FairyStub {
  #agent: Promise<FairyAgent> | undefined

  protected abstract kitFor(summons: Summons, fairy: KeptFairy): Kit

  async wake(summons: Summons): Promise<void> {
    this.#agent ??= import('./agent.ts').then(({ FairyAgent }) => new FairyAgent(this.ctx, this.env))
    await (await this.#agent).wake(summons, (...args) => this.kitFor(...args))
  }

  async forget(): Promise<void> {
    const erase = async (): Promise<void> => {
      await (await this.#agent)?.finish()
      await this.ctx.storage.deleteAll()
    }
    // Its work may be waiting on the board that calls this.
    this.ctx.waitUntil(erase())
  }
}
