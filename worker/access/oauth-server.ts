import { type ClientInfo, OAuthAuthorizationServer, OAuthError } from '@cloudflare/workers-oauth-provider'
import type { Context } from 'hono'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { type App, type Env, isHosted } from '../env.ts'
import { isLoopback, originOf } from './origin.ts'
import { hashOf } from './secrets.ts'

/**
 * An app that connects by OAuth gets an ordinary token, which the owner sees and revokes with the others.
 * The provider keeps it encrypted under the app's own access and refresh tokens.
 */
export interface Connection {
  token: string
}

const DAY = 24 * 60 * 60
const KEY_BYTES = 512

export const resourceOf = (origin: string): string => `${origin}/mcp`

/** OAuth 2.1 allows plain HTTP only on loopback. */
function hasOAuth(c: Context<App>): boolean {
  const { protocol, host } = new URL(originOf(c))
  return isHosted(c.env) && (protocol === 'https:' || isLoopback(host))
}

export function issuerOf(c: Context<App>): string {
  if (!hasOAuth(c)) throw new Problem('not_found', 'OAuth needs hosted mode, over HTTPS.')
  return originOf(c)
}

export function oauthServerOf(c: Context<App>): OAuthAuthorizationServer<Env> {
  const issuer = issuerOf(c)
  return new OAuthAuthorizationServer<Env>({
    issuer,
    resources: [resourceOf(issuer)],
    clientRegistrationEndpoint: '/oauth/register',
    refreshTokenTTL: LIMITS.sessionDays * DAY,
    refreshTokenIdleTTL: LIMITS.sessionDays * DAY,
    async tokenExchangeCallback({ env, props }) {
      const { token } = props as Connection
      // An app whose board is in the trash keeps its connection, for when the board is restored.
      if (!(await workspaceOf(env).access.hasToken(await hashOf(token))))
        throw new OAuthError('invalid_grant', {
          description: 'The owner has revoked this access. Connect again.',
        })
    },
  })
}

/** Where the provider looks for a client. */
const clientKeyOf = ({ clientId }: ClientInfo): string => `client:${clientId}`

/** Stores a client that a document described, so that the token endpoint knows it and never fetches for a stranger. */
export const keepClient = ({ OAUTH_KV }: Env, client: ClientInfo): Promise<void> =>
  OAUTH_KV.put(clientKeyOf(client), JSON.stringify(client))

/** In this environment the provider finds `described` as if it had registered. */
export function providerEnvOf({ env }: Context<App>, described?: ClientInfo): Env {
  const kv = env.OAUTH_KV
  async function get(key: string, options?: object): Promise<unknown> {
    if (described && key === clientKeyOf(described)) return described
    // The provider makes keys of what callers send, and KV throws on one past its limit.
    return new Blob([key]).size > KEY_BYTES ? null : kv.get(key, options)
  }
  const OAUTH_KV = { get, put: kv.put.bind(kv), delete: kv.delete.bind(kv), list: kv.list.bind(kv) }
  return { ...env, OAUTH_KV: OAUTH_KV as KVNamespace }
}

/** The token that an OAuth access token stands for. Its audience is the MCP endpoint alone. */
export async function tokenBehind(c: Context<App>, accessToken: string): Promise<string | undefined> {
  if (!hasOAuth(c) || c.req.path !== '/mcp') return undefined
  const valid = await oauthServerOf(c).validateToken<Connection>(
    resourceOf(originOf(c)),
    accessToken,
    providerEnvOf(c),
  )
  return valid?.props.token
}

/** What a 401 says of how to get in. */
export const challengeOf = (c: Context<App>): string =>
  hasOAuth(c) && c.req.path === '/mcp'
    ? `Bearer resource_metadata="${originOf(c)}/.well-known/oauth-protected-resource/mcp"`
    : 'Bearer realm="drawroom"'
