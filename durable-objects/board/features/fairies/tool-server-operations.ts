import { LIMITS } from '../../../../protocol/limits.ts'
import type { Input, Output } from '../../../../protocol/operations.ts'
import { SIGN_IN_PAGE, type SignInResponse } from '../../../../protocol/operations/tool-servers.ts'
import { Problem, unwrap } from '../../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import { exemptOriginsOf } from '../../../outbound/address-rule.ts'
import { Outbound } from '../../../outbound/guard.ts'
import type * as OAuthClient from '../../../outbound/oauth-client.ts'
import type { Core } from '../../core/core.ts'
import { type Handler, internal } from '../../core/handler.ts'
import type { FairiesDeps } from './deps.ts'
import type { OAuthSession, ToolServer } from './tool-servers.ts'

type Deps = FairiesDeps & Pick<Core, 'env'>
type Shown = Output<'addToolServer'>

/** A token that ends sooner than this is refreshed first. */
const EARLY_MS = 30_000

/** Loaded on need: Cloudflare gives a Worker one second to start. */
const oauth = (): Promise<typeof OAuthClient> => import('../../../outbound/oauth-client.ts')

const outboundOf = ({ env }: Deps): Outbound => new Outbound(exemptOriginsOf(env))

const shown = ({ name, url, tools }: ToolServer): Shown => ({ name, host: new URL(url).host, tools })

export async function addToolServer(
  deps: Deps,
  { tools: wanted, origin, clientId, clientSecret, ...given }: Input<'addToolServer'> & { origin: string },
  caller: Caller,
): Promise<Shown> {
  const { toolServers, idempotency, info } = deps
  const probed = await deps.jobRunner().probe(given)
  if ('problem' in probed && probed.problem.field === 'token' && !given.token) {
    const state = `${info.summary().id}.${crypto.randomUUID()}`
    const start = { url: given.url, redirectUri: origin + SIGN_IN_PAGE, state, clientId, clientSecret }
    const started = await (await oauth()).startSignIn(outboundOf(deps), start)
    if (started)
      return idempotency.once(caller, () => {
        toolServers.addPending(state, { ...given, wanted, attempt: started.attempt })
        return { ...shown({ ...given, tools: [] }), signIn: started.signIn }
      })
  }
  return store(deps, caller, { ...given, tools: chosen(unwrap(probed), wanted) })
}

export const finishToolServerSignIn = internal(
  {},
  async (deps: Deps, response: SignInResponse, caller: Caller): Promise<Shown> => {
    const pending = deps.toolServers.takePending(response.state)
    if (!pending)
      throw new Problem(
        'not_found',
        `This sign-in was used already, or is over ${LIMITS.signInMinutes} minutes old.`,
      )
    const { name, url, wanted, attempt } = pending
    const tokens = await (await oauth()).finishSignIn(outboundOf(deps), attempt, response)
    const tools = chosen(unwrap(await deps.jobRunner().probe({ name, url, token: tokens.access })), wanted)
    return store(
      deps,
      caller,
      { name, url, tools },
      { id: crypto.randomUUID(), registration: attempt.registration, tokens },
    )
  },
)

/** For a fairy: the access token of a sign-in, refreshed if it is about to end or is the one that was `rejected`. */
export const toolServerToken = internal(
  { passive: true },
  async (
    deps: Deps,
    { signInId, rejected }: { signInId: string; rejected?: string },
  ): Promise<{ token: string }> => {
    const { refreshing } = deps.toolServers
    const session = deps.toolServers.session(signInId)
    const held = session?.tokens
    const isStale = held && (held.access === rejected || (held.expiresAt ?? Infinity) < Date.now() + EARLY_MS)
    if (isStale && !refreshing.has(signInId))
      refreshing.set(
        signInId,
        refreshed(deps, session, held).finally(() => refreshing.delete(signInId)),
      )
    const tokens = await (refreshing.get(signInId) ?? held)
    if (!tokens) throw new Problem('forbidden', "its sign-in has ended. The board's owner can add it again.")
    return { token: tokens.access }
  },
)

async function refreshed(
  deps: Deps,
  session: OAuthSession,
  held: OAuthClient.Tokens,
): Promise<OAuthClient.Tokens | undefined> {
  const tokens = await (await oauth()).refresh(outboundOf(deps), session.registration, held)
  deps.toolServers.updateSession({ ...session, tokens })
  return tokens
}

/** Only the tools that the server has now are kept, so that one which it adds later is not used unseen. */
function chosen(offered: string[], wanted: string[] | undefined): string[] {
  const missing = wanted?.find((tool) => !offered.includes(tool))
  if (missing)
    throw new Problem(
      'bad_input',
      `the server has no tool ${quote(missing)}.${didYouMean(missing, offered)}`,
      'tools',
    )
  if (offered.length === 0) throw new Problem('bad_input', 'the server has no tools.', 'url')
  return [...new Set(wanted ?? offered)]
}

function store(
  { toolServers, timeline, idempotency }: Deps,
  caller: Caller,
  server: ToolServer,
  session?: OAuthSession,
): Shown {
  return idempotency.once(caller, () => {
    const others = toolServers.all().filter(({ name }) => name.toLowerCase() !== server.name.toLowerCase())
    if (others.length >= LIMITS.toolServers)
      throw new Problem('too_large', `A board has ${LIMITS.toolServers} outside servers at most. Remove one.`)
    if ([...others, server].flatMap(({ tools }) => tools).length > LIMITS.serverTools)
      throw new Problem(
        'too_large',
        `a board's servers have ${LIMITS.serverTools} tools in all. Name those that are needed.`,
        'tools',
      )
    toolServers.put(server, session)
    timeline.record(caller.actor, 'control', `let fairies use the outside server ${server.name}`)
    return shown(server)
  })
}

export const listToolServers: Handler<FairiesDeps, 'listToolServers'> = ({ toolServers }) => ({
  servers: toolServers.all().map((server) => ({
    ...shown(server),
    ...(server.signInId && !toolServers.session(server.signInId)?.tokens && { needsSignIn: true }),
  })),
})

export const removeToolServer: Handler<FairiesDeps, 'removeToolServer'> = (
  { toolServers, timeline, idempotency },
  { name },
  caller,
) =>
  idempotency.once(caller, () => {
    if (!toolServers.remove(name))
      throw new Problem('not_found', `this board has no outside server ${quote(name)}.`, 'name')
    timeline.record(caller.actor, 'control', `removed the outside server ${name}`)
    return { removed: name }
  })
