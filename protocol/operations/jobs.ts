import { z } from 'zod'
import { agentName } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { DIRECTOR, INSIDER, prose } from './common.ts'
import { shapeRef } from './draw.ts'

/** Features that come to a message in an agent's queue, so that a fairy or any other agent can do them. */

export const makeReal = contract({
  ...DIRECTOR,
  description:
    'Ask an agent to make a working page from a sketch, in a new html card beside it. With an html card among the shapes, it is the next version.',
  path: '/api/boards/{board}/make-real',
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
    to: agentName.optional().describe("Default your fairy, or else the board's, or else the agent seen last"),
  }),
  output: z.object({
    id: z.string().describe("The message's"),
    card: z.string(),
    to: z.string().optional().describe('Missing if it waits for any agent'),
  }),
})

const words = z.string().trim().max(LIMITS.areaLength)

const area = z.object({
  frame: z.string(),
  record: z.string(),
  note: z.string().optional(),
  instruction: z.string().optional(),
  agent: z.string().optional(),
  by: z.string(),
})

export type Area = z.infer<typeof area>

export const setArea = contract({
  ...DIRECTOR,
  personOnly: true,
  description:
    'Give a frame a note that agents read when they work there, or an instruction that makes it a zone. With neither, it is a plain frame again.',
  method: 'PUT',
  path: '/api/boards/{board}/areas/{frame}',
  runsOn: 'board',
  input: z.strictObject({
    frame: shapeRef,
    note: words.optional(),
    instruction: words.optional().describe('What is to be done with each shape that enters'),
    agent: agentName.optional().describe('Who does it'),
  }),
  output: z.object({ areas: z.array(area) }),
})

export const listAreas = contract({
  ...INSIDER,
  description: 'List the frames that have a note or are zones.',
  path: '/api/boards/{board}/areas',
  runsOn: 'board',
  passive: true,
  input: z.strictObject({}),
  output: z.object({
    areas: z.array(area),
    paused: z.boolean().describe('Whether zones are ignoring what agents put in them, until a person acts'),
  }),
})
