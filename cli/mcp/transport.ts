import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { checked } from '../../protocol/client.ts'
import { adviceFor, explained } from '../caller.ts'
import type { Connection } from '../connection.ts'

/** A transport to the server's `/mcp`, whose failures say what to do. */
export function transportTo(
  { origin, credentials }: Connection,
  agreed: { protocolVersion?: string; sessionId?: string } = {},
): StreamableHTTPClientTransport {
  return new StreamableHTTPClientTransport(new URL('/mcp', origin), {
    ...agreed,
    requestInit: { headers: credentials },
    async fetch(url, init) {
      try {
        const response = await fetch(url, { ...init, redirect: 'error' })
        if (response.headers.get('content-type')?.startsWith('application/problem+json'))
          await checked(response)
        return response
      } catch (error) {
        throw explained(origin, error, adviceFor(credentials))
      }
    },
  })
}
