import * as oauth from 'oauth4webapi'
import { LIMITS } from '../../protocol/limits.ts'
import type { Env } from '../env.ts'
import { isLoopback } from './origin.ts'

/** OpenID Connect's code flow with PKCE, against the provider that the `OIDC_*` settings name. */

/** What a browser keeps between leaving for the provider and coming back. */
export interface Departure {
  state: string
  nonce: string
  verifier: string
}

export interface Claims {
  /** The issuer and the subject, which together never change or pass to another person. */
  id: string
  email?: string
  isVerified: boolean
  name?: string
}

async function providerOf({ OIDC_ISSUER, OIDC_CLIENT_ID }: Env): Promise<{
  server: oauth.AuthorizationServer
  client: oauth.Client
  http: Pick<oauth.DiscoveryRequestOptions, 'signal' | typeof oauth.allowInsecureRequests>
}> {
  const issuer = new URL(OIDC_ISSUER!)
  const http = {
    [oauth.allowInsecureRequests]: isLoopback(issuer.host),
    signal: () => AbortSignal.timeout(LIMITS.outboundSeconds * 1000),
  }
  const server = await oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, http))
  return { server, client: { client_id: OIDC_CLIENT_ID! }, http }
}

export async function depart(env: Env, redirectUri: string): Promise<Departure & { url: string }> {
  const { server, client } = await providerOf(env)
  const [state, nonce, verifier] = [
    oauth.generateRandomState(),
    oauth.generateRandomNonce(),
    oauth.generateRandomCodeVerifier(),
  ]
  const url = new URL(server.authorization_endpoint!)
  const query = {
    ...{
      client_id: client.client_id,
      redirect_uri: redirectUri,
      response_type: 'code',
      scope: 'openid email profile',
      state,
      nonce,
    },
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
  }
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value)
  return { url: url.href, state, nonce, verifier }
}

export async function claimsOnReturn(
  env: Env,
  redirectUri: string,
  answer: URL,
  { state, nonce, verifier }: Departure,
): Promise<Claims> {
  const { server, client, http } = await providerOf(env)
  const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true
  const secret = env.OIDC_CLIENT_SECRET
  const auth = secret ? (takesBasic ? oauth.ClientSecretBasic : oauth.ClientSecretPost)(secret) : oauth.None()
  const code = oauth.validateAuthResponse(server, client, answer, state)
  const response = await oauth.authorizationCodeGrantRequest(
    server,
    client,
    auth,
    code,
    redirectUri,
    verifier,
    http,
  )
  const tokens = await oauth.processAuthorizationCodeResponse(server, client, response, {
    expectedNonce: nonce,
    requireIdToken: true,
  })
  const token = oauth.getValidatedIdTokenClaims(tokens)!
  // In the code flow, a provider may give these only at its userinfo endpoint.
  const {
    email,
    email_verified: isVerified,
    name,
  } = token.email_verified === undefined && server.userinfo_endpoint
    ? await oauth.processUserInfoResponse(
        server,
        client,
        token.sub,
        await oauth.userInfoRequest(server, client, tokens.access_token, http),
      )
    : token
  return {
    id: JSON.stringify([token.iss, token.sub]),
    email: typeof email === 'string' ? email : undefined,
    // Amazon Cognito's userinfo has it as a string.
    isVerified: isVerified === true || isVerified === 'true',
    name: typeof name === 'string' ? name : undefined,
  }
}
