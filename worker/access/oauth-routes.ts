import {
  AuthorizationError,
  authorizationErrorRedirect,
  type AuthRequest,
  type ClientInfo,
  type OAuthHelpers,
} from '@cloudflare/workers-oauth-provider'
import { type Context, Hono } from 'hono'
import { CONSENT_PATH, consentAnswer, type ConsentRequest } from '../../protocol/consent.ts'
import { OPERATIONS } from '../../protocol/operations.ts'
import { validate } from '../../protocol/parse.ts'
import { Problem } from '../../protocol/problem.ts'
import type { App } from '../env.ts'
import { bodyLimitOf, jsonBodyOf } from '../read-input.ts'
import { runOperation } from '../run-operation.ts'
import { admit } from './admit.ts'
import { clientDescribedAt } from './client-documents.ts'
import { type RequestContext, requestContextOf } from './identify.ts'
import {
  issuerOf,
  keepClient,
  oauthServerOf,
  providerEnvOf,
  resourceOf,
  type Connection,
} from './oauth-server.ts'
import { originOf } from './origin.ts'
import { limitAnonymousCalls } from './rate-limits.ts'

const BODY_BYTES = 64 * 1024

/** The provider goes by the request's own origin, which behind a tunnel is not the public one. */
function provide(c: Context<App>): Promise<Response> {
  const { pathname, search } = new URL(c.req.url)
  const request = new Request(originOf(c) + pathname + search, c.req.raw)
  // Or the provider would add CORS headers of its own, beside those of `allowBrowserClients`.
  request.headers.delete('origin')
  return oauthServerOf(c).fetch(request, providerEnvOf(c), c.executionCtx as ExecutionContext)
}

/** Discovery, registration and tokens. They use no cookie, so any site's page may call them. */
export const oauthRoutes = new Hono<App>()
  .on('GET', ['/.well-known/oauth-protected-resource', '/.well-known/oauth-protected-resource/mcp'], (c) => {
    const origin = issuerOf(c)
    return c.json({
      resource: resourceOf(origin),
      resource_name: 'Drawroom',
      authorization_servers: [origin],
      bearer_methods_supported: ['header'],
    })
  })
  .get('/.well-known/oauth-authorization-server', async (c) =>
    c.json({ ...(await (await provide(c)).json<object>()), client_id_metadata_document_supported: true }),
  )
  .all('/oauth/*', limitAnonymousCalls, bodyLimitOf(BODY_BYTES), provide)

/** What an app asks for, which only an editor or an owner may see or answer. */
async function askedOf(
  c: Context<App>,
): Promise<{ context: RequestContext; oauth: OAuthHelpers; request: AuthRequest; described?: ClientInfo }> {
  const server = oauthServerOf(c)
  const context = await requestContextOf(c)
  await admit(context, 'Connecting an app', OPERATIONS.createToken)
  const described = await clientDescribedAt(c.env, c.req.query('client_id') ?? '')
  const oauth = server.getOAuthApi(providerEnvOf(c, described))
  const refusal = (cause: string): Problem =>
    new Problem('bad_input', `The app's request is not valid: ${cause} Start connecting again from the app.`)
  try {
    const request = await oauth.parseAuthRequest(
      new Request(`${context.origin}/authorize${new URL(c.req.url).search}`),
    )
    if (!request.codeChallenge) throw refusal('it has no PKCE challenge.')
    return { context, oauth, request, described }
  } catch (error) {
    // Anyone may register an app, so an error is shown here and not sent on to an address of theirs.
    throw error instanceof AuthorizationError ? refusal(error.description.replace(/\.?$/, '.')) : error
  }
}

/** Behind the consent page. */
export const consentRoutes = new Hono<App>()
  .get(CONSENT_PATH, async (c) => {
    const { oauth, request, described } = await askedOf(c)
    const { clientName: name, redirectHost, redirectIsLoopback } = await oauth.describeConsent(request)
    const publisher = described && new URL(described.clientId).host
    return c.json({ name, publisher, redirectHost, redirectIsLoopback } satisfies ConsentRequest)
  })
  .post(CONSENT_PATH, async (c) => {
    const { context, oauth, request, described } = await askedOf(c)
    const { allow } = validate(consentAnswer, await jsonBodyOf(c))
    if (!allow) return c.json({ redirect: authorizationErrorRedirect(request, 'access_denied') })
    const { id, token } = (await runOperation(context, 'createToken', allow)).output
    if (described) await keepClient(c.env, described)
    const { redirectTo } = await oauth.completeAuthorization({
      request,
      userId: id,
      metadata: {},
      scope: request.scope,
      props: { token } satisfies Connection,
    })
    return c.json({ redirect: redirectTo })
  })
