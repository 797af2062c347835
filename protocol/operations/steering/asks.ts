import { z } from 'zod'
import { singleLine } from '../../actor.ts'
import { contract } from '../../contract.ts'
import { LIMITS } from '../../limits.ts'
import { agentMode } from './agents.ts'
import { DIRECTOR, INSIDER, linkedShapes, prose, shapeLinks, waitSeconds } from '../common.ts'

/** The options of an approval, and of a change of mode. */
export const APPROVAL = ['approve', 'reject']

const askId = singleLine(20)

const ask = z.object({
  id: z.string(),
  status: z.enum(['pending', 'answered', 'withdrawn']),
  by: z.string(),
  question: z.string(),
  options: z.array(z.string()).optional().describe('Missing if any text will do'),
  mode: agentMode.optional(),
  shapes: shapeLinks,
  at: z.iso.datetime(),
  answer: z.string().optional(),
  reason: z.string().optional(),
  answeredBy: z.string().optional(),
})

export type Ask = z.infer<typeof ask>

export const askContracts = {
  createAsk: contract({
    role: 'editor',
    agentOnly: true,
    description: 'Ask a person on the board. The answer comes here if you wait, or else to your inbox.',
    route: 'POST /api/boards/{board}/asks',
    runsOn: 'worker',
    input: z.strictObject({
      question: prose,
      options: z.array(singleLine(200)).max(12).optional().describe('A choice; default free text'),
      approval: z.boolean().optional().describe('Approve or reject'),
      mode: agentMode.optional().describe('Ask to change to this mode'),
      shapes: linkedShapes,
      wait: waitSeconds,
    }),
    output: ask,
    example: { question: 'Which cache?', options: ['Redis', 'KV'] },
  }),

  listAsks: contract({
    ...INSIDER,
    description: 'List the asks that wait for a person, oldest first.',
    route: 'GET /api/boards/{board}/asks',
    output: z.object({ asks: z.array(ask) }),
  }),

  answerAsk: contract({
    ...DIRECTOR,
    personOnly: true,
    description: 'Answer an ask, once. The agent that asked is told.',
    route: 'POST /api/boards/{board}/asks/{id}/answer',
    input: z.strictObject({
      answer: prose,
      reason: z
        .string()
        .trim()
        .max(LIMITS.messageLength / 2)
        .optional()
        .describe('Why, as for a rejection'),
      id: askId,
    }),
    output: ask,
    example: { id: 'a1', answer: 'KV' },
  }),

  getAsk: contract({
    ...INSIDER,
    description: 'Read an ask, and its answer if it has one.',
    route: 'GET /api/boards/{board}/asks/{id}',
    runsOn: 'worker',
    input: z.strictObject({ wait: waitSeconds, id: askId }),
    output: ask,
    example: { id: 'a1' },
  }),

  withdrawAsk: contract({
    ...DIRECTOR,
    description: 'Take back an ask of your own. A person may dismiss any.',
    route: 'DELETE /api/boards/{board}/asks/{id}',
    input: z.strictObject({ id: askId }),
    output: ask,
    example: { id: '$ASK_ID' },
  }),
}
