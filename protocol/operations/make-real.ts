import { z } from 'zod'
import { agentName } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { DIRECTOR, prose } from './common.ts'
import { shapeRef } from './draw.ts'

/** The text of the card until its agent has written the page. */
export const WAITING_PAGE =
  '<p style="font: 20px sans-serif; color: #666; text-align: center; margin-top: 160px">Waiting for an agent to make this page…</p>'

export const makeRealContracts = {
  makeReal: contract({
    ...DIRECTOR,
    description:
      'Ask an agent to make a working page from a sketch, in a new html card beside it. With an html card among the shapes, it is the next version.',
    route: 'POST /api/boards/{board}/make-real',
    runsOn: 'worker',
    serial: true,
    input: z.strictObject({
      shapes: z
        .array(shapeRef)
        .min(1)
        .max(LIMITS.linkedShapes / 2),
      text: prose
        .max(LIMITS.messageLength / 2)
        .optional()
        .describe('Anything more to tell it'),
      card: shapeRef.optional().describe('To try again: the card of an earlier call, which has no page yet'),
      to: agentName
        .optional()
        .describe("Default your fairy, or else the board's, or else the agent seen last"),
    }),
    output: z.object({
      id: z.string().describe("The message's"),
      card: z.string(),
      to: z.string().optional().describe('Missing if it waits for any agent'),
    }),
    example: { shapes: ['api'], to: 'Claude' },
  }),
}
