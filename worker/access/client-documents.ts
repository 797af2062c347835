import type { ClientInfo } from '@cloudflare/workers-oauth-provider'
import { z } from 'zod'
import { exemptOriginsOf } from '../../durable-objects/outbound/address-rule.ts'
import { Outbound } from '../../durable-objects/outbound/guard.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem, settle } from '../../protocol/problem.ts'
import type { Env } from '../env.ts'

/**
 * Client ID metadata documents: an app's id is the URL of a JSON file that describes it. The provider can fetch
 * these, but not through our guard. So we fetch one when the owner is asked, and give it to the provider as a registered client.
 */

/** The provider's key for a client must fit in KV's 512 bytes. */
const ID_LENGTH = 500

const clientDocument = z.object({
  client_id: z.string(),
  client_name: z.string().trim().min(1),
  redirect_uris: z.array(z.string()).min(1),
  grant_types: z.array(z.string()).default(['authorization_code']),
  response_types: z.array(z.string()).default(['code']),
  token_endpoint_auth_method: z.string().default('none'),
  token_endpoint_auth_methods_supported: z.array(z.string()).optional(),
  client_secret: z.never().optional(),
})

const refusal = (cause: string): Problem =>
  new Problem('bad_input', `The app's metadata document cannot be used: ${cause}`)

/** The client that an id describes, or undefined if the id is not a URL. The provider judges its redirect URIs. */
export async function clientDescribedAt(env: Env, id: string): Promise<ClientInfo | undefined> {
  const url = /^https?:/i.test(id) && URL.parse(id)
  if (!url) return undefined
  // Parsing drops dot segments, so an address that has any differs from its `href`.
  if (url.href !== id || url.pathname === '/' || id.includes('#') || id.length > ID_LENGTH)
    throw refusal('its address must be a plain URL with a path.')
  const parsed = clientDocument.safeParse(await fetchDocument(env, id))
  if (!parsed.success)
    throw refusal(`${parsed.error.issues[0]!.path[0]?.toString() ?? 'its JSON'} is not valid.`)
  const { data } = parsed
  if (data.client_id !== id) throw refusal('its client_id is not its address.')
  if (!(data.token_endpoint_auth_methods_supported ?? [data.token_endpoint_auth_method]).includes('none'))
    throw refusal('it must allow the token endpoint auth method "none".')
  return {
    clientId: id,
    clientName: data.client_name,
    redirectUris: data.redirect_uris,
    grantTypes: data.grant_types,
    responseTypes: data.response_types,
    tokenEndpointAuthMethod: 'none',
  }
}

async function fetchDocument(env: Env, url: string): Promise<unknown> {
  const outcome = await settle(() =>
    new Outbound(exemptOriginsOf(env)).fetch(url, {
      method: 'GET',
      headers: { accept: 'application/json', 'user-agent': 'Drawroom' },
      mostBytes: LIMITS.clientDocumentBytes,
      followsRedirects: false,
    }),
  )
  if ('problem' in outcome) throw refusal(outcome.problem.detail.replace(/^url: /, ''))
  const { status, body } = outcome.value
  if (status !== 200) throw refusal(`its address answered ${status}.`)
  return new Response(body).json().catch(() => undefined)
}
