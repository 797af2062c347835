import { z } from 'zod'
import { agentName, singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { BLOCK_KINDS } from '../flows.ts'
import { LIMITS } from '../limits.ts'
import { DIRECTOR, INSIDER } from './common.ts'
import { drawContracts, shapeRef } from './draw.ts'

const FLOWS = '/api/boards/{board}/flows'
const named = z.strictObject({ id: singleLine(20).describe("A run's") })

const run = z.object({
  id: z.string(),
  status: z.enum(['running', 'paused', 'done', 'stopped', 'failed']),
  by: z.string(),
  to: z.string().optional().describe('The agent that does its steps'),
  at: z.iso.datetime(),
  reason: z.string().optional().describe('Why it failed or was stopped'),
  blocks: z.array(
    z.object({
      id: z.string(),
      record: z.string(),
      kind: z.enum(BLOCK_KINDS),
      status: z.enum(['idle', 'next', 'running', 'done', 'failed']),
      turns: z.number().describe('How often it has run'),
      result: z.string().optional().describe('The latest. Of a condition, yes, no or maybe'),
    }),
  ),
})

export type FlowRun = z.infer<typeof run>

export const flowContracts = {
  runFlow: contract({
    ...DIRECTOR,
    description: 'Run the flow that a shape is in, or go on with its paused run. See help flows.',
    route: `POST ${FLOWS}`,
    runsOn: 'worker',
    serial: true,
    refusedIf: 'fenced',
    input: z.strictObject({
      shape: shapeRef.describe('The id of any of its blocks, or of the frame round them'),
      step: z.boolean().optional().describe('Run the blocks that are next, and then pause'),
      to: agentName
        .optional()
        .describe('Who does the steps; default a fairy, or else an agent that is listening'),
    }),
    output: run,
    example: { shape: '$BLOCK_ID', to: 'Claude' },
  }),

  listFlows: contract({
    ...INSIDER,
    description: 'List the runs of flows, newest first, with the start of each result.',
    route: `GET ${FLOWS}`,
    passive: true,
    output: z.object({ runs: z.array(run) }),
  }),

  getFlow: contract({
    ...INSIDER,
    description: 'Read a run of a flow, with its whole results.',
    route: `GET ${FLOWS}/{id}`,
    passive: true,
    input: named,
    output: run,
    example: { id: 'r1' },
  }),

  stopFlow: contract({
    ...DIRECTOR,
    description: 'Stop a run of a flow. What it has written stays.',
    route: `POST ${FLOWS}/{id}/stop`,
    input: named,
    output: run,
    example: { id: 'r1' },
  }),

  generateImage: contract({
    ...DIRECTOR,
    heavy: true,
    description: "Have the server's image model make a picture, and put it on the board.",
    route: 'POST /api/boards/{board}/images',
    runsOn: 'worker',
    refusedIf: 'planning',
    serial: true,
    input: z.strictObject({
      id: shapeRef.describe('Of the image shape. A known one gets the new picture'),
      prompt: z
        .string()
        .trim()
        .min(1)
        .max(LIMITS.textLength + LIMITS.flowInput),
      shapes: z
        .array(shapeRef)
        .max(LIMITS.linkedShapes)
        .optional()
        .describe('A picture of these is what it starts from'),
      ...drawContracts.draw.input.shape.shapes.unwrap().element.pick({ in: true, place: true }).shape,
    }),
    output: drawContracts.draw.output,
    example: { id: 'logo', prompt: 'A paper boat' },
  }),
}
