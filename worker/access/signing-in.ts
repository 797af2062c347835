import type { Context } from 'hono'
import type { Browser, SignedIn } from '../../durable-objects/workspace/sessions.ts'
import type { WorkspaceStub } from '../../durable-objects/workspace/stub.ts'
import type { Actor } from '../../protocol/actor.ts'
import type { Identity } from '../../protocol/identity.ts'
import { MEMBER } from '../../protocol/operations/access.ts'
import { type Outcome, unwrap } from '../../protocol/problem.ts'
import type { Session } from '../../protocol/session.ts'
import type { App } from '../env.ts'
import { hostedWorkspaceOf } from '../operations/access.ts'
import { admit } from './admit.ts'
import { readCookie, writeCookie } from './cookie.ts'
import { requestContextOf, sessionHashOf } from './identify.ts'
import { randomSecret } from './secrets.ts'

/** What every way of signing in has in common. */

const BROWSERS = { Edge: /Edg\w*\//, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ }
const SYSTEMS = {
  iOS: /iPhone|iPad/,
  Android: /Android/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  Linux: /Linux|CrOS/,
}

/** Only words of our own, since the header is the caller's text. */
function labelOf(userAgent = ''): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (names) => Object.entries(names).find(([, sign]) => sign.test(userAgent))?.[0],
  )
  return browser ? `${browser}${system ? ` on ${system}` : ''}` : 'The command, or a script'
}

/** The caller's browser as the workspace knows it, and the cookie to give it if it needs a new one. */
export async function browserOf(c: Context<App>): Promise<{ browser: Browser; cookie: string }> {
  const [held, cookie] = [readCookie(c), randomSecret()]
  const browser = {
    held: held && (await sessionHashOf(c.env, held)),
    fresh: await sessionHashOf(c.env, cookie),
    label: labelOf(c.req.header('user-agent')),
  }
  return { browser, cookie }
}

export function sessionOf({ id, name, passes }: Identity): Session {
  const role = passes.find(({ board }) => !board)?.role
  return { id: id.replace('person:', ''), name, isOwner: role === 'owner', role }
}

export async function signInBy(
  c: Context<App>,
  start: (sessions: WorkspaceStub['sessions'], browser: Browser) => Promise<Outcome<SignedIn>>,
): Promise<Session> {
  const { browser, cookie } = await browserOf(c)
  const { identity, isFresh } = unwrap(await start(hostedWorkspaceOf(c).sessions, browser))
  if (isFresh) writeCookie(c, cookie)
  return sessionOf(identity)
}

export const memberCalling = async (c: Context<App>): Promise<Actor> =>
  (await admit(await requestContextOf(c), 'Adding a way to sign in', MEMBER)).actor
