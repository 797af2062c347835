import { z } from 'zod'
import { agentName, singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { DIRECTOR, linkedShapes, prose } from './common.ts'
import { shapeRef } from './draw.ts'
import { listTasks } from './tasks.ts'

/** The `owner` that starts a fairy for one task. */
export const HELPER = 'helper'

const brief = prose.max(LIMITS.messageLength / 2)

export const askTeam = contract({
  ...DIRECTOR,
  description:
    'Give several agents one request. The lead splits it, waits for the others, reviews and answers.',
  path: '/api/boards/{board}/teams',
  runsOn: 'board',
  input: z.strictObject({
    text: brief,
    members: z.array(agentName).min(2).max(LIMITS.teamTasks).describe('Fairies or other agents'),
    lead: agentName
      .optional()
      .describe('Default the first fairy that can keep tasks, or else the first member'),
    shapes: linkedShapes,
  }),
  output: z.object({ id: z.string().describe("The message's"), lead: z.string() }),
})

export const splitWork = contract({
  ...DIRECTOR,
  description:
    'Hand out tasks, each with a frame that only its owner may draw in. Your inbox tells you when all have ended.',
  path: '/api/boards/{board}/tasks/split',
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
  output: listTasks.output,
})
