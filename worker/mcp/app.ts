import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type Resource,
  type Tool,
} from '@modelcontextprotocol/server'
import { z } from 'zod'
import { APPS, VIEW_TOOL, viewInput } from '../../protocol/apps.ts'
import { jsonSchemaOf } from '../../protocol/json-schema.ts'
import { READS } from '../../protocol/tools.ts'
import type { RequestContext } from '../access/identify.ts'
import { viewBoard } from '../operations/view.ts'

/** The board as an MCP App, for the hosts that say that they show such. */

/** It declares no domain, so its frame reaches nothing but its host. */
const _meta = { ui: { prefersBorder: true, availableDisplayModes: ['inline', 'fullscreen'] } }

export const APP_RESOURCE = {
  uri: 'ui://drawroom/board.html',
  name: 'board',
  description: 'A live view of a board.',
  mimeType: APPS.mimeType,
  _meta,
} satisfies Resource

export async function readApp({
  env,
  origin,
}: RequestContext): Promise<{ mimeType: string; text: string; _meta: object }> {
  const page = await env.ASSETS.fetch(`${origin}/chat/board.txt`)
  return { mimeType: APPS.mimeType, text: await page.text(), _meta }
}

/**
 * The older handshake gives its capabilities once, and this server keeps no sessions. So such a host is handed a
 * session id that stands for nothing but this fact, and sends it back with each request.
 */
const SESSION_MARK = 'apps-'

export const appsSession = (): string => SESSION_MARK + crypto.randomUUID()

const capabilities = z.object({
  extensions: z.object({
    [APPS.extension]: z.object({
      mimeTypes: z.array(z.string()).refine((types) => types.includes(APPS.mimeType)),
    }),
  }),
})
const declaring = z.object({
  params: z.union([
    z.object({ capabilities }),
    z.object({ _meta: z.object({ [CLIENT_CAPABILITIES_META_KEY]: capabilities }) }),
  ]),
})

export const showsApps = (request: unknown, session: string | undefined): boolean =>
  session?.startsWith(SESSION_MARK) || declaring.safeParse(request).success

/** `look` alone opens the view. Each call puts another in the chat, and an agent draws far more often than it looks. */
export const withApp = (tools: Tool[]): Tool[] => [
  ...tools.map((tool) =>
    tool.name === 'look' ? { ...tool, _meta: { ui: { resourceUri: APP_RESOURCE.uri } } } : tool,
  ),
  {
    name: VIEW_TOOL,
    description: "Keeps the board's view up to date.",
    inputSchema: jsonSchemaOf(viewInput) as Tool['inputSchema'],
    annotations: READS,
    _meta: { ui: { visibility: ['app'] } },
  },
]

export async function runView(context: RequestContext, args: unknown): Promise<CallToolResult> {
  return { content: [], structuredContent: { view: await viewBoard(context, args) } }
}
