import type { JSONRPCRequest, JSONRPCResponse } from '@modelcontextprotocol/client'
import { isRecord, type JsonSchema } from '../../protocol/json-schema.ts'
import type { Connection } from '../connection.ts'
import { failureOf } from '../failure.ts'
import { resolveReferences, withReferenceFields } from '../sources/references.ts'

type Send = (request: JSONRPCRequest) => Promise<JSONRPCResponse>

/** Sends a request on, with the files that a `draw` refers to read in. Only the client's own requests come here. */
export async function sendWithReferences(
  connection: Connection,
  request: JSONRPCRequest,
  send: Send,
): Promise<JSONRPCResponse> {
  const { id, method, params = {} } = request
  const args = method === 'tools/call' && isRecord(params.arguments) ? params.arguments : {}
  const isWrapped = params.name === 'call' && args.operation === 'draw' && isRecord(args.input)
  if (params.name !== 'draw' && !isWrapped) return withListedReferences(await send(request))

  let resolved: ReturnType<typeof resolveReferences>
  try {
    resolved = resolveReferences(connection, isWrapped ? (args.input as typeof args) : args)
  } catch (error) {
    return {
      jsonrpc: '2.0',
      id,
      result: {
        resultType: 'complete',
        isError: true,
        content: [{ type: 'text', text: `Error (bad_input): ${failureOf(error).message}` }],
      },
    }
  }
  const { input, afterwards } = resolved
  const response = await send({
    ...request,
    params: { ...params, arguments: isWrapped ? { ...args, input } : input },
  })
  if ('result' in response && !response.result.isError) await afterwards(String(input.board ?? args.board))
  return response
}

function withListedReferences(response: JSONRPCResponse): JSONRPCResponse {
  const tools = 'result' in response && Array.isArray(response.result.tools) ? response.result.tools : []
  for (const tool of tools as { name: string; inputSchema: JsonSchema }[])
    if (tool.name === 'draw') tool.inputSchema = withReferenceFields(tool.inputSchema)
  return response
}
