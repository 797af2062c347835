import {
  createMcpHandler as createListenHandler,
  isInitializeRequest,
  type McpServerFactory,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from '@modelcontextprotocol/server'
import { SKILLS_EXTENSION_ID } from '@modelcontextprotocol/server/ext/skills'
import { createMcpHandler } from 'agents/mcp/server'
import type { Context } from 'hono'
import { z } from 'zod'
import { APPS, VIEW_TOOL } from '../../protocol/apps.ts'
import { isOperationName } from '../../protocol/operations.ts'
import { isToolName, TOOL_DEFINITIONS } from '../../protocol/tools.ts'
import { VERSION } from '../../protocol/version.ts'
import { quote } from '../../protocol/wording.ts'
import { type RequestContext, requestContextOf } from '../access/identify.ts'
import type { App } from '../env.ts'
import { problemOf } from '../errors.ts'
import { appsSession, runView, showsApps, withApp } from './app.ts'
import { withCancellation } from './cancellation.ts'
import { servePrompts } from './prompts.ts'
import { textReply } from './replies.ts'
import { serveResources } from './resources.ts'
import { serveSkills } from './skills.ts'
import { busFor } from './subscriptions.ts'
import { TOOLS } from './tools.ts'

const INSTRUCTIONS =
  'Drawroom is a live tldraw whiteboard that you share with people; no browser is needed. ' +
  'draw with create:true makes a board and gives its link. scene reads it, look shows it, help has tips. ' +
  'People steer you from the board: when a reply says that messages wait, call inbox.'

const WITH_APPS = ' When you have drawn, call look: it also shows the user the live board in this chat.'

/** The Origin header has been judged by the time that a request is here. */
const OPTIONS = { corsOptions: false, allowedOriginHostnames: '*' } as const

const toolCall = z.object({
  method: z.literal('tools/call'),
  params: z.object({ name: z.string(), arguments: z.object({ board: z.string() }) }),
})

/** The low-level server, because the high-level one would refuse an input before we could repair it. */
function serverFor(context: RequestContext, isModern: boolean, hasApps: boolean): Server {
  const extensions = { [SKILLS_EXTENSION_ID]: {}, ...(hasApps && { [APPS.extension]: {} }) }
  const server = new Server(
    { name: 'drawroom', version: VERSION },
    {
      capabilities: { tools: {}, prompts: {}, resources: { subscribe: isModern }, extensions },
      instructions: INSTRUCTIONS + (hasApps ? WITH_APPS : ''),
    },
  )
  serveResources(server, context, hasApps)
  serveSkills(server, isModern)
  servePrompts(server, context)
  const tools = TOOL_DEFINITIONS as Tool[]
  server.setRequestHandler('tools/list', () => ({ tools: hasApps ? withApp(tools) : tools }))
  server.setRequestHandler('tools/call', async ({ params }) => {
    const tool = isToolName(params.name) ? TOOLS[params.name] : params.name === VIEW_TOOL && runView
    if (!tool)
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `No tool is called ${quote(params.name, 60)}.${isOperationName(params.name) ? ' It is an operation: use call.' : ''}`,
      )
    try {
      return await tool(context, params.arguments ?? {})
    } catch (error) {
      const { code, message } = problemOf(error)
      return { ...textReply(context, `Error (${code}): ${message}`), isError: true }
    }
  })
  return server
}

/** Stateless: each request gets a server of its own, and nothing hangs on a session. */
export async function serveMcp(c: Context<App>): Promise<Response> {
  // The SDK would stop reading at 4 MB, which is short of our limit. What does not parse is left for it to refuse.
  const parsedBody = await c.req.raw
    .clone()
    .json()
    .catch(() => undefined)
  const { name: operation, arguments: input } = toolCall.safeParse(parsedBody).data?.params ?? {}
  const hasApps = showsApps(parsedBody, c.req.header('mcp-session-id'))
  const context = await withCancellation(
    { ...(await requestContextOf(c, { operation, board: input?.board })), isInChat: hasApps },
    parsedBody,
  )
  const factory: McpServerFactory = ({ era }) => serverFor(context, era === 'modern', hasApps)
  const bus = await busFor(context, parsedBody)
  // The agents package keeps its notifications in one isolate, and takes no other source of them.
  const handler = bus ? createListenHandler(factory, { bus }) : createMcpHandler(factory, OPTIONS)
  const response = await handler.fetch(c.req.raw, { parsedBody })
  if (hasApps && isInitializeRequest(parsedBody)) response.headers.set('mcp-session-id', appsSession())
  return response
}
