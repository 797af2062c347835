import { checked, type Client, createClient } from '../protocol/client.ts'
import { Problem, PROBLEMS } from '../protocol/problem.ts'
import { refuseCleartext } from './cleartext.ts'
import { Failure, unreachable } from './failure.ts'

export type Credentials = Record<string, string>

/** A header is bytes, which the server reads as UTF-8. */
export const asAgent = (name: string): Credentials => ({
  'x-agent-name': Buffer.from(name).toString('latin1'),
})

export function withToken(origin: string, token: string): Credentials {
  refuseCleartext(origin)
  if (/^[!-~]+$/.test(token.trim())) return { authorization: `Bearer ${token.trim()}` }
  throw new Failure('denied', 'The token has spaces or other characters that no token has. Copy it again.')
}

/** Signs in as a person: in hosted mode, as the owner. */
export async function signIn(origin: string, name: string, secret?: string): Promise<Credentials> {
  refuseCleartext(origin)
  const response = await fetch(`${origin}/api/session`, {
    method: 'POST',
    // On a redirect to another origin, fetch drops a token or a cookie but sends the body again.
    redirect: 'error',
    headers: { 'content-type': 'application/json', origin },
    body: JSON.stringify({ name, secret }),
  })
    .then(checked)
    .catch((error: unknown) => {
      throw explained(origin, error, 'Set OWNER_SECRET to the secret that the server was started with.')
    })
  const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0])
  return { cookie: cookies.join('; '), origin }
}

export const adviceFor = (credentials: Credentials): string =>
  credentials.authorization
    ? 'The token comes from --token or DRAWROOM_TOKEN. An agent that was given only OWNER_SECRET gets a new token when its app is restarted.'
    : "Give a token with --token or DRAWROOM_TOKEN, or set OWNER_SECRET. The one in .dev.vars is sent only to the project's own server."

/** Adds what a user of the command can do about a failed request. */
export function explained(origin: string, error: unknown, advice: string): unknown {
  if (error instanceof TypeError && error.cause) return unreachable(origin, error)
  if (!(error instanceof Problem) || Number(PROBLEMS[error.code]?.[0]) !== 401) return error
  return Object.assign(new Failure('denied', `${error.message}\n${advice}`), { code: error.code })
}

export function clientOf(origin: string, credentials: Credentials, signal?: AbortSignal): Client {
  const call = createClient(origin, credentials, signal)
  return (name, input) =>
    call(name, input).catch((error: unknown) =>
      Promise.reject(explained(origin, error, adviceFor(credentials))),
    )
}
