import { AsyncLocalStorage } from 'node:async_hooks'

/** The log is a line of JSON for each event. Its fields are ids and names of ours, and never what anyone wrote or sent. */

type Fields = Record<string, string | number | undefined>

/** The id of the request that is being served. */
export const currentRequest = new AsyncLocalStorage<string | undefined>()

/** Set while a request is served whose URL is a secret. Cloudflare stores the URL with each line, so none is written. */
export const isUnlogged = new AsyncLocalStorage<boolean>()

const FRAMES = 8

const lineOf = (level: string, event: string, fields: object): string =>
  JSON.stringify({ level, event, request: currentRequest.getStore(), ...fields })

export function logInfo(event: string, fields: Fields): void {
  if (!isUnlogged.getStore()) console.log(lineOf('info', event, fields))
}

/** An error's message may quote a board or a key, so only its kind and its place are kept. */
export function logError(event: string, error: unknown, fields: Fields = {}): void {
  if (isUnlogged.getStore()) return
  const known: Partial<Error & { remoteStack: string }> = error instanceof Error ? error : {}
  const { name, message = '', stack = '', remoteStack = stack } = known
  const frames = remoteStack
    .replace(message, '')
    .match(/(?<=^ +at ).*/gm)
    ?.slice(0, FRAMES)
  console.error(
    lineOf('error', event, { ...fields, error: name, code: /\bSQLITE_[A-Z]+$/.exec(message)?.[0], frames }),
  )
}
