import { ProtocolErrorCode, ProtocolError, type Resource, type Server } from '@modelcontextprotocol/server'
import { quote } from '../../protocol/wording.ts'
import SKILL_TEXT from '../../skills/drawroom/SKILL.md'

const SKILL = {
  uri: 'skill://drawroom/SKILL.md',
  name: 'drawroom',
  description: 'An Agent Skill: how to draw, check and revise a diagram on a board.',
  mimeType: 'text/markdown',
} satisfies Resource

export function serveResources(server: Server): void {
  server.setRequestHandler('resources/list', () => ({ resources: [SKILL] }))
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }))
  server.setRequestHandler('resources/read', ({ params: { uri } }) => {
    if (uri !== SKILL.uri)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no resource ${quote(uri, 200)}.`, {
        uri,
      })
    return { contents: [{ uri, mimeType: SKILL.mimeType, text: SKILL_TEXT }] }
  })
}
