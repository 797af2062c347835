import { Option } from 'commander'
import { Failure } from './failure.ts'
import type { ProjectOptions } from './project.ts'
import { DEFAULT_PORT, parsePort } from './server/ports.ts'

export interface Options extends ProjectOptions {
  board?: string
  json?: boolean
  url?: string
  token?: string
  agent?: string
  port?: number
  /** Set by commands that act for an agent, which must never get the owner's rights. */
  isAgent?: boolean
}

/** Also accepts a board's link. An empty variable counts as unset. */
function parseOrigin(text: string): string {
  const url = URL.parse(text)
  if (url && /^https?:$/.test(url.protocol)) return url.origin
  if (text === '') return text
  throw new Failure('usage', '--url and DRAWROOM_URL take an address that starts with https:// or http://.')
}

export const commonOptions = (): Option[] => [
  new Option('-b, --board <board>', "A board's id or exact title; default the current board"),
  new Option('--json', 'Print the result, or the error, as one line of JSON'),
  new Option('--url <url>', "A server to use in place of the project's own")
    .env('DRAWROOM_URL')
    .argParser(parseOrigin),
  new Option('--token <token>', 'A token for a hosted server').env('DRAWROOM_TOKEN'),
  new Option('--agent <name>', 'The name on its edits; a token has its own').env('DRAWROOM_AGENT'),
  new Option('--project <folder>', 'The project; default the one around the working folder').env(
    'DRAWROOM_PROJECT',
  ),
  new Option('--data <folder>', "The server's storage; default .drawroom in the project"),
  new Option(
    '--port <port>',
    `The port of a server that it starts; for serve, default PORT or ${DEFAULT_PORT}`,
  ).argParser((text) => parsePort(text)),
]
