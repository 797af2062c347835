import type { StudioApi } from '../canvas/studio-api.ts'
import type { ObjectsEnv } from '../durable-objects/env.ts'
import { withFailuresNamed } from '../durable-objects/name-failures.ts'
import type { Mode } from '../protocol/config.ts'

export interface Env extends ObjectsEnv {
  STUDIO: StudioApi
  OAUTH_KV: KVNamespace
  /** The command that runs a project's own server. Given a link to source, it answers with a preview. */
  PROJECT?: Fetcher
  HEAVY_CALLS: RateLimit
  ANONYMOUS_CALLS: RateLimit
  /** "true" when the start command runs the server on loopback. */
  LOCAL_MODE?: string
  /** Switches hosted mode on, whatever LOCAL_MODE says. */
  OWNER_SECRET?: string
  /** The company's OpenID Connect provider, and this server's registration there. */
  OIDC_ISSUER?: string
  OIDC_CLIENT_ID?: string
  OIDC_CLIENT_SECRET?: string
  /** The email addresses and domains that may sign in by it. */
  OIDC_ALLOW?: string
  /** Set anew by each start of the command. */
  INSTANCE?: string
  TLDRAW_LICENSE_KEY?: string
  /** Sites that may show a page with `?embed` in a frame. */
  EMBED_ORIGINS?: string
  /** A hosted server's address, behind a proxy that does not pass the Host header on. */
  PUBLIC_URL?: string
  /** "true" logs each request, and not only those that fail. */
  LOG_REQUESTS?: string
}

export interface App {
  Bindings: Env
}

export const isHosted = (env: Env): boolean => Boolean(env.OWNER_SECRET)
export const modeOf = (env: Env): Mode => (isHosted(env) ? 'hosted' : 'local')

export const withNamedParts = (env: Env): Env => ({
  ...env,
  STUDIO: withFailuresNamed('studio', env.STUDIO),
  UPLOADS: withFailuresNamed('storage', env.UPLOADS),
})
