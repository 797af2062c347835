import { createInterface } from 'node:readline'
import {
  CLIENT_INFO_META_KEY,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type JSONRPCResponse,
  deserializeMessage,
  ProtocolErrorCode,
  type RequestId,
} from '@modelcontextprotocol/client'
import { z } from 'zod'
import { actorName } from '../../protocol/actor.ts'
import type { Connection } from '../connection.ts'
import { takeNews } from '../mirror/news.ts'
import { syncMirror } from '../mirror/sync.ts'
import type { Options } from '../options.ts'
import { printJson, warn } from '../terminal.ts'
import { transportTo } from './transport.ts'
import { upstreamOf } from './upstream.ts'

const clientSchema = z.object({ name: actorName })

/**
 * Relays MCP messages between standard input and output and the server. It does not interpret them, so it
 * serves whichever handshakes, tools and resources the server does. What was asked before the input ends
 * is still answered.
 */
export async function bridge(options: Options): Promise<void> {
  const upstream = upstreamOf(options)
  const pending = new Map<RequestId, AbortController>()
  /** These would otherwise stay open for good. */
  const subscriptions = new AbortController()
  let client: string | undefined
  let version: string | undefined

  async function relay(request: JSONRPCRequest): Promise<void> {
    const { id, method, params } = request
    const cancel = new AbortController()
    const signal = AbortSignal.any([
      cancel.signal,
      ...(method === 'subscriptions/listen' ? [subscriptions.signal] : []),
    ])
    pending.set(id, cancel)
    client =
      clientSchema.safeParse(params?.clientInfo ?? params?._meta?.[CLIENT_INFO_META_KEY]).data?.name ?? client
    try {
      const connection = await upstream(client)
      const { project, own } = connection
      const isMirrored = method === 'tools/call' && own?.mirror
      if (isMirrored) await syncMirror(project, own)
      const response = await exchange(connection, request, version, signal)
      const result = 'result' in response ? response.result : {}
      if (method === 'initialize') version = z.string().safeParse(result.protocolVersion).data
      // The agent is the only way to a user who never runs a command.
      if (isMirrored && Array.isArray(result.content))
        result.content.push(
          ...(await takeNews(project)).map((line) => ({ type: 'text', text: `Tell the user: ${line}` })),
        )
      printJson(response)
    } catch (error) {
      if (signal.aborted) return
      const { message } = error as Error
      warn(message)
      printJson({ jsonrpc: '2.0', id, error: { code: ProtocolErrorCode.InternalError, message } })
    } finally {
      pending.delete(id)
    }
  }

  for await (const line of createInterface({ input: process.stdin })) {
    const message = line.trim() && parse(line.trim())
    if (!message) continue
    if (isJSONRPCRequest(message)) void relay(message)
    // The server keeps no session, so this is the only other message that means anything.
    else if ('method' in message && message.method === 'notifications/cancelled')
      pending.get(message.params?.requestId as RequestId)?.abort()
  }
  subscriptions.abort()
}

function parse(line: string): JSONRPCMessage | undefined {
  try {
    return deserializeMessage(line)
  } catch (error) {
    const code =
      error instanceof SyntaxError ? ProtocolErrorCode.ParseError : ProtocolErrorCode.InvalidRequest
    printJson({
      jsonrpc: '2.0',
      id: null,
      error: { code, message: 'Each line must be one JSON-RPC message.' },
    })
    return undefined
  }
}

/** Sends a request and gives its response. The notifications that come before it are passed on. */
async function exchange(
  connection: Connection,
  request: JSONRPCRequest,
  version: string | undefined,
  signal: AbortSignal,
): Promise<JSONRPCResponse> {
  signal.throwIfAborted()
  const transport = transportTo(connection)
  const { promise, resolve, reject } = Promise.withResolvers<JSONRPCResponse>()
  const onAbort = (): void => reject(signal.reason)
  signal.addEventListener('abort', onAbort)
  transport.onmessage = (message) => ('method' in message ? printJson(message) : resolve(message))
  transport.onerror = reject
  if (version) transport.setProtocolVersion(version)
  const onRequestStreamEnd = (): void =>
    reject(new Error('The server closed the connection before it answered. Try again.'))
  await transport.start()
  transport.send(request, { onRequestStreamEnd }).catch(reject)
  return promise.finally(() => transport.close())
}
