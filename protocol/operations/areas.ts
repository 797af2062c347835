import { z } from 'zod'
import { agentName } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { DIRECTOR, INSIDER } from './common.ts'
import { shapeRef } from './draw.ts'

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

export const areaContracts = {
  setArea: contract({
    ...DIRECTOR,
    personOnly: true,
    description:
      'Give a frame a note that agents read when they work there, or an instruction that makes it a zone. With neither, it is a plain frame again.',
    route: 'PUT /api/boards/{board}/areas/{frame}',
    input: z.strictObject({
      frame: shapeRef,
      note: words.optional(),
      instruction: words.optional().describe('What is to be done with each shape that enters'),
      agent: agentName.optional().describe('Who does it'),
    }),
    output: z.object({ areas: z.array(area) }),
    example: { frame: '$FRAME_ID', instruction: 'Translate it', agent: 'Claude' },
  }),

  listAreas: contract({
    ...INSIDER,
    description: 'List the frames that have a note or are zones.',
    route: 'GET /api/boards/{board}/areas',
    passive: true,
    output: z.object({
      areas: z.array(area),
      paused: z.boolean().describe('Whether zones are ignoring what agents put in them, until a person acts'),
    }),
  }),
}
