import { z } from 'zod'
import { singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { DIRECTOR, INSIDER, shapeLinks } from './common.ts'
import { shapeRef } from './draw.ts'

const readState = z.enum(['unread', 'read', 'changed'])

export type ReadState = z.infer<typeof readState>

const pinned = z.object({
  id: z.string(),
  record: z.string(),
  by: z.string(),
  byKind: z.enum(['person', 'agent']),
  reason: z.string().optional(),
  at: z.iso.datetime(),
  state: readState.describe('`read` if any agent has read it as it is; `changed` is since it was read'),
  readers: z.array(z.object({ agent: z.string(), state: readState })),
})

export type Pin = z.infer<typeof pinned>

const shapes = z.array(shapeRef).min(1).max(LIMITS.linkedShapes)
const remark = singleLine(LIMITS.remarkLength).optional()

const pointer = z.object({
  by: z.string(),
  shapes: shapeLinks,
  text: z.string().optional(),
  at: z.iso.datetime(),
  seconds: z.number().describe('How much longer it shows'),
})

export type Pointer = z.infer<typeof pointer>

export const contextContracts = {
  pin: contract({
    ...DIRECTOR,
    description:
      'Pin shapes, so that `scene` leads with them for every agent. An agent must give its reason.',
    route: 'POST /api/boards/{board}/pins',
    refusedIf: 'stopped',
    input: z.strictObject({ shapes, reason: remark }),
    output: z.object({ pinned: z.array(z.string()) }),
    example: { shapes: ['api'] },
  }),

  listPins: contract({
    ...INSIDER,
    description: 'List the pinned shapes, with which agents have read each.',
    route: 'GET /api/boards/{board}/pins',
    output: z.object({ pins: z.array(pinned) }),
  }),

  unpin: contract({
    ...DIRECTOR,
    description: 'Unpin shapes. An agent may remove only its own pins.',
    route: 'DELETE /api/boards/{board}/pins',
    refusedIf: 'stopped',
    input: z.strictObject({ shapes }),
    output: z.object({ unpinned: z.array(z.string()) }),
    example: { shapes: ['api'] },
  }),

  point: contract({
    role: 'editor',
    description: `Ring shapes in every open tab for ${LIMITS.pointSeconds} seconds. It moves nobody's camera.`,
    route: 'POST /api/boards/{board}/pointers',
    refusedIf: 'stopped',
    input: z.strictObject({ shapes, text: remark.describe('Shown beside them') }),
    output: z.object({
      pointed: z.array(z.string()),
      watching: z.array(z.string()).describe('The people who have the board open'),
    }),
    example: { shapes: ['api'], text: 'This is the slow one' },
  }),

  listPointers: contract({
    role: 'viewer',
    description: 'List what is being pointed at now.',
    route: 'GET /api/boards/{board}/pointers',
    passive: true,
    output: z.object({ pointers: z.array(pointer) }),
  }),
}
