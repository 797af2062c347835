import type { Context } from 'hono'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { isBoardId } from '../../protocol/board-id.ts'
import { isWrite } from '../../protocol/contract.ts'
import { accessEnded, type Identity, opens } from '../../protocol/identity.ts'
import { OPERATION_NAMES, OPERATIONS, runsOn } from '../../protocol/operations.ts'
import { Problem } from '../../protocol/problem.ts'
import { type App, type Env, isHosted, withNamedParts } from '../env.ts'
import { callerWatchOf } from '../watch-caller.ts'
import { readCookie } from './cookie.ts'
import { identifyLocally } from './local.ts'
import { tokenBehind } from './oauth-server.ts'
import { originOf } from './origin.ts'
import { keyedHashOf, hashOf, TOKEN_PREFIX } from './secrets.ts'
import { locationHintOf } from '../location-hint.ts'

export interface RequestContext {
  env: Env
  identity: Identity
  origin: string
  locationHint?: DurableObjectLocationHint
  /** What the last board that was called had to tell the agent. Any reply carries it, a refusal too. */
  news: { steering?: string }
  /** Whether the caller has cancelled or hung up, for a call that waits. */
  isCancelled?(): Promise<boolean>
  /** For an app that came by OAuth, the hash of the token behind its access token. */
  oauthTokenHash?: string
  /** Whether the caller shows MCP Apps. Such a host takes smaller results. */
  isInChat?: boolean
  /** The clock of the change that the last operation made, if it made one. */
  made?: number
}

/** What a request is for, as far as it is known before it is read. */
export interface Purpose {
  operation?: unknown
  board?: unknown
}

/**
 * The reads that do nothing before they reach their board. A board refuses a grant that has ended, so for
 * these the worker may go by what it remembers of a token or a cookie, and leave the workspace out.
 */
const READS = [
  'scene',
  ...OPERATION_NAMES.filter((name) => runsOn('board', name) && !isWrite(OPERATIONS[name])),
]
/** A person's name and links can change, so their writes are always looked up, and the rest after a minute. */
const REMEMBERING = {
  token: { operations: new Set<unknown>([...READS, 'draw', 'inbox', 'poll']), lasts: Infinity },
  session: { operations: new Set<unknown>([...READS, 'poll']), lasts: 60_000 },
}
const MOST_REMEMBERED = 1000

/** By the hash of a token or a cookie. */
const remembered = new Map<string, { identity: Identity; until: number }>()

/** Drops a cookie's cached identity. Call when it has gained a link. */
export const forget = (hash: string): void => void remembered.delete(hash)

type Credentials = Pick<RequestContext, 'identity' | 'oauthTokenHash'>

/** The one way that a route learns who calls. In hosted mode it throws unless they have a cookie or a token. */
export const requestContextOf = async (c: Context<App>, purpose: Purpose = {}): Promise<RequestContext> =>
  contextWith(c, isHosted(c.env) ? await identify(c, purpose) : { identity: identifyLocally(c) })

/** For a download link, which stands for the token that it was made for. */
export const contextOfToken = async (c: Context<App>, hash: string): Promise<RequestContext> =>
  contextWith(c, { identity: await agentWith(c.env, hash, {}) })

const contextWith = (c: Context<App>, credentials: Credentials): RequestContext => ({
  ...credentials,
  env: withNamedParts(c.env),
  origin: originOf(c),
  locationHint: locationHintOf(c.req.raw.cf as IncomingRequestCfProperties | undefined),
  news: {},
  isCancelled: callerWatchOf(c.executionCtx),
})

/** The stored hash of a session cookie. Changing OWNER_SECRET changes it, which signs every browser out. */
export const sessionHashOf = (env: Env, cookie: string): Promise<string> =>
  keyedHashOf(env, 'session', cookie)

async function identify(c: Context<App>, purpose: Purpose): Promise<Credentials> {
  const bearer = /^bearer (.*)/i.exec(c.req.header('authorization') ?? '')?.[1]?.trim()
  if (bearer !== undefined) {
    const token = bearer.startsWith(TOKEN_PREFIX) ? bearer : await tokenBehind(c, bearer)
    if (!token) throw accessEnded('agent')
    const hash = await hashOf(token)
    return {
      identity: await agentWith(c.env, hash, purpose),
      oauthTokenHash: token === bearer ? undefined : hash,
    }
  }
  const cookie = readCookie(c)
  if (!cookie) throw notSignedIn()
  const person = await lookUp(c.env, 'session', await sessionHashOf(c.env, cookie), purpose)
  if (!person) throw accessEnded('person')
  return { identity: person }
}

async function agentWith(env: Env, hash: string, purpose: Purpose): Promise<Identity> {
  const agent = await lookUp(env, 'token', hash, purpose)
  if (!agent) throw accessEnded('agent')
  return agent
}

export const notSignedIn = (): Problem =>
  new Problem(
    'unauthorized',
    'Sign in or open a share link. An agent or a script sends "Authorization: Bearer TOKEN", with a token from Settings.',
  )

async function lookUp(
  env: Env,
  kind: keyof typeof REMEMBERING,
  hash: string,
  { operation, board }: Purpose,
): Promise<Identity | undefined> {
  const { operations, lasts } = REMEMBERING[kind]
  const known = remembered.get(hash)
  // With two passes to the board, the better one may have ended and left the other.
  const isOnBoard = operations.has(operation) && typeof board === 'string' && isBoardId(board)
  if (
    isOnBoard &&
    known &&
    Date.now() < known.until &&
    known.identity.passes.filter((pass) => opens(pass, board)).length === 1
  )
    return known.identity
  const identity = await workspaceOf(env).access.identify(kind, hash)
  if (remembered.size >= MOST_REMEMBERED) remembered.clear()
  if (identity) remembered.set(hash, { identity, until: Date.now() + lasts })
  else remembered.delete(hash)
  return identity
}
