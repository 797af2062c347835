import { pathOf } from '../../protocol/client.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Env } from '../env.ts'
import type { RequestContext } from './identify.ts'
import { hashOf, randomSecret } from './secrets.ts'

/**
 * An OAuth access token opens only `/mcp`, and the model never holds it. So such an agent is given a link that
 * needs no credential: it fetches one file as that agent, for a few minutes.
 */
export interface Download {
  operation: 'export' | 'downloadCard'
  input: Record<string, unknown>
}

type Stored = Download & { tokenHash: string }

export const DOWNLOADS = '/downloads'

const keyOf = async (secret: string): Promise<string> => `download:${await hashOf(secret)}`

/** Where the caller can fetch an operation's file, in words for a model. */
export async function whereToDownload(
  { env, origin, oauthTokenHash: tokenHash }: Pick<RequestContext, 'env' | 'origin' | 'oauthTokenHash'>,
  download: Download,
): Promise<string> {
  if (!tokenHash) return origin + pathOf(download.operation, download.input)
  const secret = randomSecret()
  await env.OAUTH_KV.put(await keyOf(secret), JSON.stringify({ ...download, tokenHash } satisfies Stored), {
    expirationTtl: LIMITS.downloadMinutes * 60,
  })
  return `${origin}${DOWNLOADS}/${secret} (for ${LIMITS.downloadMinutes} minutes, with no sign-in)`
}

export async function downloadBehind(env: Env, secret: string): Promise<Stored> {
  const stored = await env.OAUTH_KV.get<Stored>(await keyOf(secret), 'json')
  if (stored) return stored
  throw new Problem(
    'not_found',
    `A download link lasts ${LIMITS.downloadMinutes} minutes. Ask the agent for a new one.`,
  )
}
