import { ProtocolErrorCode, ProtocolError, type Server } from '@modelcontextprotocol/server'
import { quote } from '../../protocol/wording.ts'
import type { RequestContext } from '../access/identify.ts'
import { APP_RESOURCE, readApp } from './app.ts'
import { readSkill, SKILL_RESOURCES } from './skills.ts'
import { boardOfInbox, INBOX_TEMPLATE, peek } from './subscriptions.ts'

const INBOX = {
  uriTemplate: INBOX_TEMPLATE,
  name: 'inbox',
  description:
    'What waits for you on a board, by its id. Subscribe to hear of each message; the inbox tool takes them.',
  mimeType: 'text/plain',
}

async function read(
  context: RequestContext,
  uri: string,
): Promise<{ mimeType: string; text: string } | undefined> {
  if (uri === APP_RESOURCE.uri) return readApp(context)
  const board = boardOfInbox(uri)
  if (!board) return readSkill(uri)
  return { mimeType: INBOX.mimeType, text: (await peek(context, board)) ?? 'No messages.' }
}

export function serveResources(server: Server, context: RequestContext, hasApps: boolean): void {
  server.setRequestHandler('resources/list', () => ({
    resources: [...SKILL_RESOURCES, ...(hasApps ? [APP_RESOURCE] : [])],
  }))
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [INBOX] }))
  server.setRequestHandler('resources/read', async ({ params: { uri } }) => {
    const content = await read(context, uri)
    if (content) return { contents: [{ uri, ...content }] }
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no resource ${quote(uri, 200)}.`, {
      uri,
    })
  })
}
