import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'

type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>

/**
 * A streaming `fetch` for the MCP client. It calls only `origin` and follows no redirect, so the token goes
 * nowhere else.
 */
export const fetchFrom =
  (origin: string, token: string | undefined, onRefusal: (status: number) => void): Fetch =>
  async (url, init) => {
    if (new URL(url).origin !== origin) throw new Problem('forbidden', 'It sent us on to another server.')
    const headers = new Headers(init?.headers)
    if (token) headers.set('authorization', `Bearer ${token}`)
    const response = await fetch(url, { ...init, headers, redirect: 'manual' })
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
