import type { StudioApi } from '../canvas/studio-api.ts'
import type { ObjectsEnv } from '../durable-objects/env.ts'
import type { Actor } from '../protocol/actor.ts'

export interface Env extends ObjectsEnv {
  STUDIO: StudioApi
  UPLOADS: R2Bucket
  /** "true" when the start command runs the server on loopback. */
  LOCAL_MODE?: string
  OWNER_SECRET?: string
  /** Set anew by each start of the command. */
  INSTANCE?: string
  TLDRAW_LICENSE_KEY?: string
}

export interface App {
  Bindings: Env
  Variables: { actor: Actor }
}
