import { origin } from './server.ts'

export type Headers = Record<string, string>

/** A body that is not already text or bytes is sent as JSON. A path is on the local server. */
export function request(method: string, path: string, body?: unknown, headers: Headers = {}) {
  const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array
  return fetch(path.startsWith('/') ? origin + path : path, {
    method,
    headers,
    body: isRaw ? (body as BodyInit) : JSON.stringify(body),
  })
}

/** The response, which must be a success. */
export async function succeeded(pending: Promise<Response> | Response) {
  const response = await pending
  if (!response.ok) throw new Error(`${response.status} from ${response.url}: ${await response.text()}`)
  return response
}

export const json = async (pending: Promise<Response> | Response) => (await succeeded(pending)).json()

/** The problem document of a response, which must be a refusal. */
export async function refusal(pending: Promise<Response> | Response) {
  const response = await pending
  const text = await response.text()
  if (response.headers.get('content-type') !== 'application/problem+json')
    throw new Error(`Not a refusal: ${response.status} ${text.slice(0, 500)}`)
  return { ...JSON.parse(text), status: response.status }
}

export const agent = (name: string): Headers => ({ 'x-agent-name': name })

/** Signs in, and gives the headers that this person sends. */
export async function person(name: string): Promise<Headers> {
  const response = await succeeded(request('POST', '/api/session', { name }))
  return { cookie: response.headers.getSetCookie()[0]!.split(';')[0]! }
}
