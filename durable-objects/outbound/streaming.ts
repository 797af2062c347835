import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'

type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>

/** Gives a server's bearer token, if it has one. Given one that was `rejected`, it gives a newer one if it can. */
export type TokenSource = (rejected?: string) => Promise<string | undefined>

/**
 * A streaming `fetch` for the MCP client. It calls only `origin` and follows no redirect, so the token goes
 * nowhere else.
 */
export const fetchFrom =
  (origin: string, tokenFor: TokenSource, onRefusal: (status: number) => void): Fetch =>
  async (url, init) => {
    if (new URL(url).origin !== origin) throw new Problem('forbidden', 'It sent us on to another server.')
    const response = await fetchWithToken(url, init, tokenFor)
    if (!response.ok) onRefusal(response.status)
    let size = 0
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        if ((size += chunk.length) > LIMITS.pageBytes)
          throw new Problem('too_large', `Its answer is larger than ${megabytes(LIMITS.pageBytes)}.`)
        next.enqueue(chunk)
      },
    })
    return response.body ? new Response(response.body.pipeThrough(bounded), response) : response
  }

/** A request that got a 401 was not carried out, so it is safe to send again. */
async function fetchWithToken(
  url: string | URL,
  init: RequestInit | undefined,
  tokenFor: TokenSource,
): Promise<Response> {
  function send(token: string | undefined): Promise<Response> {
    const headers = new Headers(init?.headers)
    if (token) headers.set('authorization', `Bearer ${token}`)
    return fetch(url, { ...init, headers, redirect: 'manual' })
  }
  const token = await tokenFor()
  const response = await send(token)
  const newer = response.status === 401 ? await tokenFor(token) : token
  if (newer === token) return response
  await response.body?.cancel()
  return send(newer)
}
