import { ProtocolError, ProtocolErrorCode, type Server } from '@modelcontextprotocol/server'
import { instructionOf } from '../../protocol/commands.ts'
import type { Command } from '../../protocol/operations/commands.ts'
import { clip, quote } from '../../protocol/wording.ts'
import type { RequestContext } from '../access/identify.ts'
import { runOperation } from '../run-operation.ts'

const ARGUMENTS = [
  { name: 'board', description: "A board's id or title. By default, the one in hand" },
  { name: 'text', description: 'Which shapes, or anything else to add' },
]

/** Each command is a prompt, which an agent's app offers to its user. */
export function servePrompts(server: Server, context: RequestContext): void {
  const all = async (): Promise<Command[]> =>
    (await runOperation(context, 'listCommands', {})).output.commands

  server.setRequestHandler('prompts/list', async () => ({
    prompts: (await all()).map(({ name, text }) => ({
      name,
      description: clip(text, 200),
      arguments: ARGUMENTS,
    })),
  }))
  server.setRequestHandler(
    'prompts/get',
    async ({ params: { name, arguments: { board, text: rest = '' } = {} } }) => {
      const command = (await all()).find((each) => each.name === name)
      if (!command)
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no command ${quote(name, 60)}.`)
      const where = `This is about ${board ? `the Drawroom board ${quote(board)}` : 'the Drawroom board in hand'}, and the shapes that scene says are selected there.`
      return {
        messages: [
          {
            role: 'user',
            content: { type: 'text', text: `${instructionOf(name, command.text, rest)}\n${where}` },
          },
        ],
      }
    },
  )
}
