import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { onTestFinished } from 'vitest'
import { origin } from './server.ts'

export const HANDSHAKES = ['2025-11-25', '2026-07-28'] as const

/** The capabilities of a host that shows MCP Apps. */
export const SHOWS_APPS = {
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
}

/** The official client for a handshake, connected as a named agent until the test ends. */
export async function connect(
  handshake: (typeof HANDSHAKES)[number] = '2026-07-28',
  agent = 'Ada',
  server = { origin, headers: {} },
  capabilities = {},
) {
  const url = new URL(`/mcp?agent=${encodeURIComponent(agent)}`, server.origin)
  const options = { requestInit: { headers: server.headers } }
  const info = { name: 'test', version: '1.0.0' }
  const isOlder = handshake === '2025-11-25'
  const client = isOlder
    ? (new OlderClient(info, { capabilities }) as unknown as Client)
    : new Client(info, { capabilities, versionNegotiation: { mode: { pin: handshake } } })
  await client.connect(
    (isOlder ? new OlderTransport(url, options) : new StreamableHTTPClientTransport(url, options)) as never,
  )
  onTestFinished(() => client.close())

  const call = async (name: string, args: object = {}) => {
    const result = await client.callTool({ name, arguments: { ...args } })
    return {
      ...result,
      text: result.content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n'),
    }
  }
  /** The text of a reply, which must not be an error. */
  const text = async (name: string, args?: object) => {
    const result = await call(name, args)
    if (result.isError) throw new Error(result.text)
    return result.text
  }
  return { client, call, text }
}
