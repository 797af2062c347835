import { createInterface } from 'node:readline'
import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  deserializeMessage,
  ProtocolErrorCode,
  type RequestId,
} from '@modelcontextprotocol/client'
import type { Options } from '../options.ts'
import { printJson, warn } from '../terminal.ts'
import { createRelay } from './relay.ts'

/** Serves MCP on standard input and output. What was asked before the input ends is still answered. */
export async function bridge(options: Options): Promise<void> {
  const relay = createRelay(options, printJson)
  const pending = new Map<RequestId, AbortController>()
  /** Subscriptions never end by themselves, so they are aborted when the input ends. */
  const subscriptions = new AbortController()

  async function answer(request: JSONRPCRequest): Promise<void> {
    const { id, method } = request
    const cancel = new AbortController()
    const signal =
      method === 'subscriptions/listen'
        ? AbortSignal.any([cancel.signal, subscriptions.signal])
        : cancel.signal
    pending.set(id, cancel)
    try {
      printJson(await relay(request, signal))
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
    if (isJSONRPCRequest(message)) void answer(message)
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
