import { z } from 'zod'
import { agentName, singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { INSIDER, pageCursor } from './common.ts'
import { shapeRef } from './draw.ts'

const change = z.int().min(0).optional().describe("A change's clock")

const shapeState = z.object({
  type: z.string(),
  text: z.string(),
  x: z.number().optional(),
  y: z.number().optional(),
  w: z.number().optional(),
  h: z.number().optional(),
  in: z.string().optional(),
  color: z.string().optional(),
  from: z.string().optional(),
  to: z.string().optional(),
})

export type ShapeState = z.infer<typeof shapeState>

const difference = z.object({
  id: z.string(),
  record: z.string(),
  fate: z.enum(['made', 'changed', 'removed']),
  summary: z.string(),
  before: shapeState.optional(),
  after: shapeState.optional(),
})

export type Difference = z.infer<typeof difference>

const tally = z.object({ made: z.number(), changed: z.number(), removed: z.number() })

export type Tally = z.infer<typeof tally>

const step = { at: z.iso.datetime(), by: z.string(), operation: z.string() }

const receiptEntry = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('change'),
    ...step,
    change: z.number(),
    ...tally.shape,
    undone: z.boolean(),
    shapes: z.array(difference.extend({ undone: z.boolean() })),
  }),
  z.object({
    kind: z.literal('reading'),
    ...step,
    read: z.number(),
    shapes: z.array(z.object({ id: z.string(), record: z.string() })),
  }),
])

export type ReceiptEntry = z.infer<typeof receiptEntry>

const snapshot = z.object({
  id: z.string(),
  name: z.string(),
  by: z.string(),
  at: z.iso.datetime(),
  clock: z.number(),
  shapes: z.number(),
})

export type Snapshot = z.infer<typeof snapshot>

const snapshotRef = singleLine(LIMITS.titleLength).describe("A snapshot's id or name")

export const historyContracts = {
  takeSnapshot: contract({
    role: 'editor',
    description: 'Keep the whole drawing as it is now, under a name.',
    route: 'POST /api/boards/{board}/snapshots',
    serial: true,
    refusedIf: 'stopped',
    input: z.strictObject({ name: singleLine(LIMITS.titleLength) }),
    output: snapshot,
    example: { name: 'Before the review' },
  }),

  listSnapshots: contract({
    ...INSIDER,
    description: "List a board's snapshots, newest first.",
    route: 'GET /api/boards/{board}/snapshots',
    serial: true,
    output: z.object({ snapshots: z.array(snapshot) }),
  }),

  receipt: contract({
    ...INSIDER,
    description:
      'List what an agent and its workers read, made, changed and removed, newest first, with before and after. ' +
      "An entry shows its first few shapes; give `change` to page through all of one change's.",
    route: 'GET /api/boards/{board}/receipt',
    input: z.strictObject({
      by: agentName.optional().describe('An agent; by default, the caller'),
      change,
      cursor: pageCursor,
      limit: z.int().min(1).max(100).optional().describe('Entries, or with `change` shapes'),
    }),
    output: z.object({ entries: z.array(receiptEntry), cursor: z.string().optional() }),
    example: { by: 'Claude' },
  }),

  listAuthors: contract({
    ...INSIDER,
    description: 'List the agents that have read or changed a board, with the shapes that each touched last.',
    route: 'GET /api/boards/{board}/authors',
    passive: true,
    output: z.object({
      authors: z.array(
        z.object({
          name: z.string(),
          under: z.string().optional().describe("A worker's agent"),
          changes: z.number().describe('In the journal'),
          records: z.array(z.string()).describe("tldraw's ids of the shapes that it touched last"),
        }),
      ),
    }),
  }),

  undo: contract({
    role: 'editor',
    description:
      "Take back one change, or all the work of an agent and its workers. Others' later edits stay. " +
      'An agent may undo only its own work.',
    route: 'POST /api/boards/{board}/undo',
    serial: true,
    input: z.strictObject({
      change,
      agent: agentName.optional(),
      shapes: z.array(shapeRef).min(1).max(LIMITS.batchShapes).optional().describe('Only these'),
    }),
    output: z.object({
      clock: z.number(),
      change: z.number().optional().describe('The undo as a change of its own, unless it changed nothing'),
      undone: z.array(z.object({ id: z.string(), how: z.enum(['removed', 'restored', 'reverted']) })),
      left: z.array(z.object({ id: z.string(), why: z.string() })),
      notes: z.array(z.string()),
    }),
    example: { agent: 'Claude' },
  }),

  compareSnapshot: contract({
    ...INSIDER,
    description: 'List the shapes that were made, changed and removed since a snapshot.',
    route: 'GET /api/boards/{board}/snapshots/{snapshot}/compare',
    serial: true,
    input: z.strictObject({
      to: snapshotRef.optional().describe('Another snapshot; by default, the board as it is'),
      cursor: pageCursor,
      snapshot: snapshotRef,
    }),
    output: z.object({ ...tally.shape, shapes: z.array(difference), cursor: z.string().optional() }),
    example: { snapshot: 's1' },
  }),

  restoreSnapshot: contract({
    role: 'editor',
    description: 'Make the drawing what a snapshot holds, as one change that `undo` takes back.',
    route: 'POST /api/boards/{board}/snapshots/{snapshot}/restore',
    serial: true,
    input: z.strictObject({ snapshot: snapshotRef }),
    output: z.object({
      clock: z.number(),
      change: z.number().optional().describe('Missing if the board was already the same'),
      created: z.array(z.string()),
      updated: z.array(z.string()),
      removed: z.array(z.string()),
    }),
    example: { snapshot: 's1' },
  }),

  deleteSnapshot: contract({
    role: 'editor',
    description: 'Delete a snapshot. An agent may delete only its own.',
    route: 'DELETE /api/boards/{board}/snapshots/{snapshot}',
    serial: true,
    refusedIf: 'stopped',
    input: z.strictObject({ snapshot: snapshotRef }),
    output: z.object({ deleted: z.string() }),
    example: { snapshot: 's1' },
  }),
}
