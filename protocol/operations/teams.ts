import { z } from 'zod'
import { agentName, singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { DIRECTOR, linkedShapes, prose } from './common.ts'
import { shapeRef } from './draw.ts'
import { taskContracts } from './steering/tasks.ts'

/** The `owner` that starts a fairy for one task. */
export const HELPER = 'helper'

const brief = prose.max(LIMITS.messageLength / 2)

export const teamContracts = {
  askTeam: contract({
    ...DIRECTOR,
    description:
      'Give several agents one request. The lead splits it, waits for the others, reviews and answers.',
    route: 'POST /api/boards/{board}/teams',
    input: z.strictObject({
      text: brief,
      members: z.array(agentName).min(2).max(LIMITS.teamTasks).describe('Fairies or other agents'),
      lead: agentName
        .optional()
        .describe('Default the first fairy that can keep tasks, or else the first member'),
      shapes: linkedShapes,
    }),
    output: z.object({ id: z.string().describe("The message's"), lead: z.string() }),
    example: { text: 'Map both services', members: ['Claude', 'Codex'] },
  }),

  splitWork: contract({
    ...DIRECTOR,
    description:
      'Hand out tasks, each with a frame that only its owner may draw in. Your inbox tells you when all have ended.',
    route: 'POST /api/boards/{board}/tasks/split',
    runsOn: 'worker',
    serial: true,
    refusedIf: 'stopped',
    input: z.strictObject({
      parts: z
        .array(
          z.strictObject({
            title: singleLine(200),
            note: brief.optional(),
            owner: agentName.optional(),
            frame: shapeRef.optional().describe('Default a new one'),
          }),
        )
        .min(1)
        .max(LIMITS.teamTasks)
        .describe(
          `An \`owner\` of "${HELPER}" starts a fairy for that task. With none, any agent may claim it`,
        ),
    }),
    output: taskContracts.listTasks.output,
    example: { parts: [{ title: 'Map billing', owner: 'Codex' }] },
  }),
}
