import { Failure } from './failure.ts'

/** `URL` has already written any other spelling of an IP address in these forms. */
export const isLoopback = (origin: string): boolean =>
  /^(localhost|127\.\d+\.\d+\.\d+|\[::1])$/.test(new URL(origin).hostname)

/** Call it before a secret, a token or a cookie is given to `origin`. */
export function refuseCleartext(origin: string): void {
  if (origin.startsWith('https://') || isLoopback(origin)) return
  throw new Failure(
    'usage',
    `${origin} is plain HTTP, where others on the network could read a secret or a token, so none is sent. Use the server's https:// address, or forward its port to localhost.`,
  )
}
