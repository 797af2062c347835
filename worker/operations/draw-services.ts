import { RpcTarget } from 'cloudflare:workers'
import { fillCards } from '../cards/fill-cards.ts'
import type { CardEdit, FilledCard } from '../../canvas/cards/edits.ts'
import type { StudioApi } from '../../canvas/studio-api.ts'
import type { DrawServices } from '../../durable-objects/board/drawing/services.ts'
import { type Outcome, settle, unwrap } from '../../protocol/problem.ts'
import { Sources } from '../cards/sources.ts'
import type { Env } from '../env.ts'
import type { Uploads } from '../uploads/uploads.ts'

/** What a board calls back for while it draws. It lives as long as one call. */
export class WorkerDrawServices extends RpcTarget implements DrawServices {
  readonly #env: Env
  readonly #uploads: Uploads
  readonly #sources: Sources

  constructor(env: Env, uploads: Uploads, sources = new Sources(env, uploads)) {
    super()
    this.#env = env
    this.#uploads = uploads
    this.#sources = sources
  }

  drawInStudio(...args: Parameters<StudioApi['draw']>): ReturnType<StudioApi['draw']> {
    return settle(async () => unwrap(await this.#env.STUDIO.draw(...args)))
  }

  execInStudio(...args: Parameters<StudioApi['exec']>): ReturnType<StudioApi['exec']> {
    return settle(async () => unwrap(await this.#env.STUDIO.exec(...args)))
  }

  fillCards(edits: CardEdit[]): Promise<Outcome<FilledCard[]>> {
    return settle(() => fillCards({ env: this.#env, uploads: this.#uploads, sources: this.#sources }, edits))
  }

  storeUploads(): Promise<Outcome<void>> {
    return settle(() => this.#uploads.store())
  }
}
