import { ProtocolErrorCode, ProtocolError, type Resource, type Server } from '@modelcontextprotocol/server'
import { quote } from '../../protocol/wording.ts'
import SKILL_TEXT from '../../skills/drawroom/SKILL.md'
import type { Site } from '../access/identify.ts'
import { boardOfInbox, INBOX_TEMPLATE, peek } from './subscriptions.ts'

const SKILL = {
  uri: 'skill://drawroom/SKILL.md',
  name: 'drawroom',
  description: 'An Agent Skill: how to draw, check and revise a diagram on a board.',
  mimeType: 'text/markdown',
} satisfies Resource

const INBOX = {
  uriTemplate: INBOX_TEMPLATE,
  name: 'inbox',
  description:
    'What waits for you on a board, by its id. Subscribe to hear of each message; the inbox tool takes them.',
  mimeType: 'text/plain',
}

export function serveResources(server: Server, site: Site): void {
  server.setRequestHandler('resources/list', () => ({ resources: [SKILL] }))
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [INBOX] }))
  server.setRequestHandler('resources/read', async ({ params: { uri } }) => {
    const board = boardOfInbox(uri)
    if (board)
      return {
        contents: [{ uri, mimeType: INBOX.mimeType, text: (await peek(site, board)) ?? 'No messages.' }],
      }
    if (uri !== SKILL.uri)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no resource ${quote(uri, 200)}.`, {
        uri,
      })
    return { contents: [{ uri, mimeType: SKILL.mimeType, text: SKILL_TEXT }] }
  })
}
