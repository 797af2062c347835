import { z } from 'zod'
import { COMMAND_NAME } from '../commands.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { ORGANISER } from './library.ts'

const name = z
  .string()
  .regex(COMMAND_NAME, 'must be up to 40 small letters, digits and hyphens, and start with a letter')

const command = z.object({
  name: z.string(),
  text: z.string(),
  by: z.string().optional().describe('Who added it. Missing for one that is built in'),
})

export type Command = z.infer<typeof command>

export const commandContracts = {
  setCommand: contract({
    ...ORGANISER,
    description:
      'Add a command for all boards, or change one. A message that starts with `/name` gives its agent the text.',
    route: 'PUT /api/commands/{name}',
    runsOn: 'workspace',
    input: z.strictObject({ name, text: z.string().trim().min(1).max(LIMITS.commandLength) }),
    output: command,
    example: { name: 'threats', text: 'List the threats to this design, as comments.' },
  }),

  listCommands: contract({
    role: 'viewer',
    directsAgents: true,
    description: 'List the commands.',
    route: 'GET /api/commands',
    runsOn: 'workspace',
    output: z.object({ commands: z.array(command) }),
  }),

  removeCommand: contract({
    ...ORGANISER,
    description: 'Remove a command. One that is built in gets its first text back.',
    route: 'DELETE /api/commands/{name}',
    runsOn: 'workspace',
    input: z.strictObject({ name }),
    output: z.object({ removed: z.string() }),
    example: { name: 'threats' },
  }),
}
