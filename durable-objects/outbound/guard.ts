import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { objectionTo } from './address-rule.ts'

interface Outgoing {
  method: 'GET' | 'POST'
  headers?: Record<string, string>
  body?: string
  /** The limit on the response's size. */
  mostBytes?: number
  /** With false, a redirect is itself the answer. */
  followsRedirects?: false
}

export interface Answer {
  status: number
  /** Where it came from, after redirects. */
  url: string
  headers: Headers
  body: Blob
}

/** Fetches URLs that users supply, with guards against server-side request forgery. Any failure is a `Problem`. */
export class Outbound {
  constructor(private readonly exempt: string[]) {}

  check(url: string): void {
    const objection = objectionTo(url, this.exempt)
    if (objection) throw new Problem('bad_input', `the server will not call it: ${objection}.`, 'url')
  }

  async fetch(url: string, request: Outgoing): Promise<Answer> {
    // `AbortSignal.timeout` would leave a timer that keeps a board awake.
    const deadline = new AbortController()
    const timer = setTimeout(() => deadline.abort(), LIMITS.outboundSeconds * 1000)
    try {
      return await this.follow(url, request, deadline.signal)
    } catch (error) {
      if (error instanceof Problem) throw error
      const late = `It did not answer within ${LIMITS.outboundSeconds} seconds.`
      throw new Problem('unavailable', deadline.signal.aborted ? late : 'It could not be reached.')
    } finally {
      clearTimeout(timer)
    }
  }

  private async follow(url: string, request: Outgoing, signal: AbortSignal, hops = 0): Promise<Answer> {
    this.check(url)
    const response = await fetch(url, { ...request, signal, redirect: 'manual' })
    const { status, headers } = response
    const location = headers.get('location')
    // Any other redirect would turn a POST into a GET, and lose its body.
    const followed = request.method === 'GET' ? [301, 302, 303, 307, 308] : [307, 308]
    if (!location || request.followsRedirects === false || !followed.includes(status))
      return { status, url, headers, body: await bodyOf(response, request.mostBytes) }
    await response.body?.cancel()
    if (hops === LIMITS.redirects)
      throw new Problem('unavailable', `It redirected more than ${LIMITS.redirects} times.`)
    return this.follow(new URL(location, url).href, request, signal, hops + 1)
  }
}

async function bodyOf({ body, headers }: Response, most: number = LIMITS.outboundBytes): Promise<Blob> {
  const chunks: Uint8Array<ArrayBuffer>[] = []
  let size = 0
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array<ArrayBuffer>>) {
    size += chunk.length
    if (size > most)
      throw new Problem(
        'too_large',
        `Its answer is larger than ${most < 2 ** 20 ? `${most / 1024} KB` : megabytes(most)}.`,
      )
    chunks.push(chunk)
  }
  return new Blob(chunks, { type: headers.get('content-type') ?? '' })
}
