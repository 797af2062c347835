import type { Client } from '../protocol/client.ts'
import type { Health } from '../protocol/health.ts'
import { agentTokenOf } from './agent-tokens.ts'
import { asAgent, clientOf, type Credentials, signIn, withToken } from './caller.ts'
import { Failure } from './failure.ts'
import type { Options } from './options.ts'
import { ownerSecretFor, type Target } from './owner-secret.ts'
import { findProject } from './project.ts'
import { ensureServer, findServer } from './server/background.ts'
import { healthOf } from './server/health.ts'

export interface Connection extends Place {
  credentials: Credentials
  call: Client
}

export type Place = Target & { health: Health }

const DEFAULT_NAME = 'Command line'

/** The server at `--url`, or else the project's own, which is started if need be. */
export async function locate(options: Options): Promise<Place> {
  const project = findProject(options)
  const own = options.url ? undefined : await ensureServer(project, options.port)
  const origin = own?.url ?? options.url!
  return { project, origin, own, health: await healthOf(origin) }
}

async function credentialsFor(place: Place, { token, agent, isAgent }: Options): Promise<Credentials> {
  const { origin, health } = place
  const name = agent || DEFAULT_NAME
  if (health.mode !== 'hosted') return asAgent(name)
  if (token) return withToken(origin, token)
  const secret = await ownerSecretFor(place)
  if (!secret) return {}
  return isAgent ? withToken(origin, await agentTokenOf(place, name, secret)) : signIn(origin, name, secret)
}

export async function enter(place: Place, options: Options): Promise<Connection> {
  const credentials = await credentialsFor(place, options)
  return { ...place, credentials, call: clientOf(place.origin, credentials) }
}

export const connect = async (options: Options): Promise<Connection> => enter(await locate(options), options)

/** For what only the owner may do. Locally any person is the owner. */
export async function asOwner(place: Place): Promise<Client> {
  const { origin, health } = place
  const secret = health.mode === 'hosted' ? await ownerSecretFor(place) : undefined
  if (health.mode === 'hosted' && !secret)
    throw new Failure(
      'denied',
      "Only the server's owner may do this, and a token is not enough. Set OWNER_SECRET. The one in .dev.vars is sent only to the project's own server.",
    )
  return clientOf(origin, await signIn(origin, DEFAULT_NAME, secret))
}

/**
 * A fresh client for a long-running command, since the project's server may restart on another port. A
 * stopped one is not started.
 */
export async function reconnected(
  { own, origin, project, credentials }: Connection,
  signal?: AbortSignal,
): Promise<Client> {
  const url = own ? (await findServer(project.data))?.url : origin
  if (!url) throw new Failure('unreachable', 'The server has stopped.')
  return clientOf(url, credentials, signal)
}
