import {
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  discoverOAuthServerInfo,
  exchangeAuthorization,
  extractWWWAuthenticateParams,
  type FetchLike,
  IssuerMismatchError,
  type OAuthClientInformationMixed,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
  registerClient,
  resourceUrlFromServerUrl,
  startAuthorization,
} from '@modelcontextprotocol/client'
import type { SignInResponse } from '../../protocol/operations/tool-servers.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Outbound } from './guard.ts'

/** Drawroom as the OAuth client of an outside MCP server. The SDK speaks the protocol, through our guard. */

/** Who we are to an authorization server, and for which MCP server. */
export interface Registration {
  issuer: string
  metadata: AuthorizationServerMetadata
  clientInformation: OAuthClientInformationMixed
  resource: string
}

/** What must be kept while the owner is away signing in. */
export interface Attempt {
  registration: Registration
  redirectUri: string
  codeVerifier: string
}

export interface Tokens {
  access: string
  refresh?: string
  expiresAt?: number
}

interface Start {
  url: string
  redirectUri: string
  state: string
  clientId?: string
  clientSecret?: string
}

/** The errors by which an authorization server says that only a new sign-in will do. */
const ENDED = new Set(['invalid_grant', 'invalid_client', 'unauthorized_client'])

/** Only a GET follows redirects, so that a code or a token goes nowhere but where the metadata says. */
const fetchThrough =
  (outbound: Outbound): FetchLike =>
  async (url, init) => {
    const { status, headers, body } = await outbound.fetch(String(url), {
      headers: { ...Object.fromEntries(new Headers(init?.headers)), 'user-agent': 'Drawroom' },
      ...(init?.method === 'POST'
        ? { method: 'POST', body: String(init.body), followsRedirects: false }
        : { method: 'GET' }),
    })
    return new Response(body.size > 0 ? body : null, { status, headers })
  }

/** The server's own words are left out, since they may repeat a secret. */
const failing =
  (step: string) =>
  (error: unknown): never => {
    const cause =
      error instanceof Problem
        ? error.message.replace(/^url: /, '')
        : error instanceof IssuerMismatchError
          ? 'it is not the issuer that it should be.'
          : 'its answer was a refusal, or not valid.'
    throw new Problem('bad_input', `${step}: ${cause}`)
  }

const tokensOf = ({ access_token, refresh_token, expires_in }: OAuthTokens): Tokens => ({
  access: access_token,
  refresh: refresh_token,
  expiresAt: expires_in === undefined ? undefined : Date.now() + expires_in * 1000,
})

/** Finds a server's authorization server and registers there. Undefined if it has none. */
export async function startSignIn(
  outbound: Outbound,
  { url, redirectUri, state, clientId, clientSecret }: Start,
): Promise<{ attempt: Attempt; signIn: string } | undefined> {
  const fetchFn = fetchThrough(outbound)
  const challenge = extractWWWAuthenticateParams(
    await fetchFn(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'ping' }),
    }),
  )
  const {
    authorizationServerUrl: issuer,
    authorizationServerMetadata: metadata,
    resourceMetadata,
  } = await discoverOAuthServerInfo(url, {
    resourceMetadataUrl: challenge.resourceMetadataUrl,
    fetchFn,
  }).catch(failing('Its sign-in service could not be found'))
  if (!metadata) return undefined

  const requestedResource = resourceUrlFromServerUrl(url)
  const resource = resourceMetadata?.resource ?? requestedResource.href
  // A server that named another as its resource would be handed that one's token.
  if (!URL.canParse(resource) || !checkResourceAllowed({ requestedResource, configuredResource: resource }))
    throw new Problem('bad_input', 'it asks for a sign-in to another server.', 'url')
  if (!metadata.code_challenge_methods_supported?.includes('S256'))
    throw new Problem('bad_input', 'its sign-in service does not support PKCE.', 'url')
  if (!clientId && !metadata.registration_endpoint)
    throw new Problem(
      'bad_input',
      `missing. Register Drawroom with this server yourself, with the redirect URL ${redirectUri}, or give a token.`,
      'clientId',
    )
  // The owner's browser is sent there.
  outbound.check(metadata.authorization_endpoint)

  const scope = challenge.scope ?? resourceMetadata?.scopes_supported?.join(' ')
  const clientMetadata = {
    client_name: 'Drawroom',
    redirect_uris: [redirectUri],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    application_type: redirectUri.startsWith('https:') ? 'web' : 'native',
  }
  const clientInformation = clientId
    ? { client_id: clientId, client_secret: clientSecret }
    : await registerClient(issuer, { metadata, clientMetadata, scope, fetchFn }).catch(
        failing('Drawroom could not register with it'),
      )
  const { authorizationUrl, codeVerifier } = await startAuthorization(issuer, {
    metadata,
    clientInformation,
    redirectUrl: redirectUri,
    scope,
    state,
    resource,
  }).catch(failing('The sign-in could not start'))
  return {
    attempt: { registration: { issuer, metadata, clientInformation, resource }, redirectUri, codeVerifier },
    signIn: authorizationUrl.href,
  }
}

export async function finishSignIn(
  outbound: Outbound,
  { registration: { issuer, ...registration }, ...attempt }: Attempt,
  { code, iss, error }: SignInResponse,
): Promise<Tokens> {
  if (!code)
    throw new Problem(
      'forbidden',
      error === 'access_denied' ? 'Access was denied.' : 'The server refused the sign-in.',
    )
  // This also checks `iss`, so that a code is never sent to a server that did not issue it.
  return exchangeAuthorization(issuer, {
    ...registration,
    ...attempt,
    authorizationCode: code,
    iss,
    fetchFn: fetchThrough(outbound),
  }).then(tokensOf, failing('The sign-in could not be completed'))
}

/** Undefined if the sign-in has ended. It throws if a later try might work. */
export async function refresh(
  outbound: Outbound,
  { issuer, ...registration }: Registration,
  { refresh: refreshToken }: Tokens,
): Promise<Tokens | undefined> {
  if (!refreshToken) return undefined
  try {
    return tokensOf(
      await refreshAuthorization(issuer, { ...registration, refreshToken, fetchFn: fetchThrough(outbound) }),
    )
  } catch (error) {
    if (error instanceof OAuthError && ENDED.has(error.code)) return undefined
    return failing('Its token could not be refreshed')(error)
  }
}
