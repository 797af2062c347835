import {
  CLIENT_INFO_META_KEY,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type JSONRPCResponse,
} from '@modelcontextprotocol/client'
import { z } from 'zod'
import { actorName } from '../../protocol/actor.ts'
import { VIEW_TOOL } from '../../protocol/apps.ts'
import { isRecord } from '../../protocol/json-schema.ts'
import type { Connection } from '../connection.ts'
import { takeNews } from '../mirror/news.ts'
import { haveFilesChanged, syncMirror } from '../mirror/sync.ts'
import type { Options } from '../options.ts'
import { noteVisit } from '../wake/visits.ts'
import { sendWithReferences } from './by-reference.ts'
import { transportTo } from './transport.ts'
import { upstreamOf } from './upstream.ts'

export type Relay = (request: JSONRPCRequest, signal: AbortSignal) => Promise<JSONRPCResponse>

const clientSchema = z.object({ name: actorName })

/**
 * Relays one client's MCP requests to the server, which is started on demand. It interprets only `draw`, so
 * it supports whichever handshakes, tools and resources the server does.
 */
export function createRelay(options: Options, onNotification: (message: JSONRPCMessage) => void): Relay {
  const upstream = upstreamOf(options)
  let client: string | undefined
  /** The results of the older `initialize` handshake. */
  const agreed: { protocolVersion?: string; sessionId?: string } = {}
  let lastBoard: unknown

  async function exchange(
    connection: Connection,
    request: JSONRPCRequest,
    signal: AbortSignal,
  ): Promise<JSONRPCResponse> {
    signal.throwIfAborted()
    const transport = transportTo(connection, agreed)
    const { promise, resolve, reject } = Promise.withResolvers<JSONRPCResponse>()
    signal.addEventListener('abort', () => reject(signal.reason))
    transport.onmessage = (message) => ('method' in message ? onNotification(message) : resolve(message))
    transport.onerror = reject
    const onRequestStreamEnd = (): void =>
      reject(new Error('The server closed the connection before it answered. Try again.'))
    await transport.start()
    transport.send(request, { onRequestStreamEnd }).catch(reject)
    const response = await promise.finally(() => setImmediate(() => void transport.close()))
    if (request.method === 'initialize' && 'result' in response) {
      agreed.protocolVersion = z.string().safeParse(response.result.protocolVersion).data
      agreed.sessionId = transport.sessionId
    }
    return response
  }

  return async (request, signal) => {
    const { method, params } = request
    client =
      clientSchema.safeParse(params?.clientInfo ?? params?._meta?.[CLIENT_INFO_META_KEY]).data?.name ?? client
    const connection = await upstream(client)
    const send = (): Promise<JSONRPCResponse> =>
      sendWithReferences(connection, request, (each) => exchange(connection, each, signal))
    if (method !== 'tools/call' || params?.name === VIEW_TOOL) return send()

    const { project, own } = connection
    if (own?.mirror && haveFilesChanged(project)) await syncMirror(project, own)
    const response = await send()
    if (!('result' in response) || !Array.isArray(response.result.content)) return response
    const { board } = isRecord(params?.arguments) ? params.arguments : {}
    const agent = options.agent || client
    if (agent && typeof board === 'string' && board !== lastBoard && !response.result.isError)
      noteVisit(connection, { agent, board: (lastBoard = board) })
    // Pass the mirror's notices through the agent, since the user may never run a command.
    for (const line of own?.mirror ? await takeNews(project) : [])
      response.result.content.push({ type: 'text', text: `Tell the user: ${line}` })
    return response
  }
}
