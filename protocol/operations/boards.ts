import { z } from 'zod'
import { singleLine, ROLES } from '../actor.ts'
import { isBoardId } from '../board-id.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'

export const boardTitle = singleLine(LIMITS.titleLength)

export const board = z.object({
  id: z.string(),
  title: z.string(),
  url: z.string().describe("The board's page"),
  shapes: z.number().describe('Arrows included'),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
})

export type Board = z.infer<typeof board>

/** A board as storage knows it: only the worker knows the address that it is served at. */
export type BoardSummary = Omit<Board, 'url'>

export const boardContracts = {
  createBoard: contract({
    description: 'Create an empty board. With `id`, it gets the address that a board once had.',
    route: 'POST /api/boards',
    runsOn: 'worker',
    role: 'editor',
    allBoards: true,
    input: z.strictObject({
      title: boardTitle.optional(),
      id: z
        .string()
        .refine(isBoardId, 'must be the id that a board had')
        .optional()
        .describe('To bring a board back at its old address'),
    }),
    output: board,
    example: { title: 'Checkout' },
  }),

  listBoards: contract({
    description: 'List boards, newest first.',
    route: 'GET /api/boards',
    runsOn: 'worker',
    role: 'viewer',
    input: z.strictObject({ cursor: z.string().optional(), limit: z.int().min(1).max(500).optional() }),
    output: z.object({ boards: z.array(board), cursor: z.string().optional() }),
  }),

  getBoard: contract({
    description: "Read a board's title, size and clock.",
    route: 'GET /api/boards/{board}',
    runsOn: 'worker',
    role: 'viewer',
    output: board.extend({
      clock: z.number(),
      role: z.enum(ROLES).describe("The caller's"),
      guest: z.object({ agents: z.boolean() }).optional().describe('Set if the caller came by a share link'),
    }),
  }),

  renameBoard: contract({
    description: 'Give a board a new title.',
    route: 'PATCH /api/boards/{board}',
    runsOn: 'worker',
    role: 'editor',
    serial: true,
    refusedIf: 'fenced',
    input: z.strictObject({ title: boardTitle }),
    output: board,
    example: { title: 'Checkout flow' },
  }),

  duplicateBoard: contract({
    description: 'Copy a board, with its images and its ids. Tasks, messages and history are not copied.',
    route: 'POST /api/boards/{board}/duplicate',
    runsOn: 'worker',
    role: 'editor',
    allBoards: true,
    input: z.strictObject({ title: boardTitle.optional() }),
    output: board,
  }),

  deleteBoard: contract({
    description: 'Delete a board for good. An agent may delete only a board that nobody else has edited.',
    route: 'DELETE /api/boards/{board}',
    runsOn: 'worker',
    role: 'editor',
    serial: true,
    passive: true,
    freesDisk: true,
    refusedIf: 'fenced',
    allBoards: true,
    output: z.object({ deleted: z.string() }),
  }),
}
