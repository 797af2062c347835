import { z } from 'zod'
import { singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { board, boardTitle } from './boards.ts'
import { UNDO_MINUTES } from './common.ts'
import type { ExportedFile } from './export.ts'

/** Days after which a card in a folder of each category is due for review. */
export const CATEGORIES = { volatile: 7, active: 30, stable: 90, reference: 365, unreviewed: null } as const
export type Category = keyof typeof CATEGORIES

export const ORGANISER = { role: 'editor', allBoards: true } as const
export const remark = z.string().trim().max(LIMITS.readmeLength)
export const tokenBudget = z.int().min(50).max(LIMITS.replyTokens).optional()

const category = z.enum(Object.keys(CATEGORIES) as [Category])
const folderRef = z
  .string()
  .trim()
  .max(LIMITS.folderDepth * (LIMITS.titleLength + 1))
  .describe('An id, or a path of names with /; "" for the top')
const spot = z.strictObject({
  x: z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate),
  y: z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate),
})
const onMap = spot.optional().describe('Its place on the map, from the corner of its folder')

const folder = z.object({
  id: z.string(),
  name: z.string(),
  parent: z.string().describe('"" at the top'),
  category: category.optional().describe("Missing if it has its parent's"),
  collapsed: z.boolean(),
  spot: onMap,
})

const entry = board.extend({
  folder: z.string(),
  readme: z.string(),
  pinned: z.boolean(),
  trashedAt: z.iso.datetime().optional(),
  private: z.boolean(),
  maker: z.string().optional().describe("A member's id"),
  members: z
    .array(z.string())
    .optional()
    .describe('Those who can open it while it is private, beside its maker'),
  thumbnail: z.string().optional().describe('The path of its picture'),
  spot: onMap,
})

/** A board, or a shape or a page on one. */
export const place = z.object({
  board: z.string(),
  title: z.string().describe("The board's"),
  shape: z.string().optional(),
  label: z.string().optional().describe("The shape's title or first line, or the page's name"),
  url: z.string(),
  retired: z.boolean().optional(),
})

export type Folder = z.infer<typeof folder>
export type LibraryEntry = z.infer<typeof entry>
export type Place = z.infer<typeof place>

const named = z.strictObject({ id: singleLine(1000).describe("The folder's id or path") })

export const libraryContracts = {
  createFolder: contract({
    ...ORGANISER,
    description: 'Make a folder. A name such as "Shop/Design" makes each folder of that path.',
    route: 'POST /api/folders',
    runsOn: 'workspace',
    input: z.strictObject({ name: boardTitle, parent: folderRef.optional(), category: category.optional() }),
    output: folder,
    example: { name: 'Systems', category: 'stable' },
  }),

  updateFolder: contract({
    ...ORGANISER,
    description:
      'Rename or move a folder, or set its category, which says how often its cards are due for review.',
    route: 'PATCH /api/folders/{id}',
    runsOn: 'workspace',
    input: named.extend({
      name: boardTitle.optional(),
      parent: folderRef.optional(),
      category: z.enum([...category.options, 'inherited']).optional(),
      collapsed: z.boolean().optional(),
      spot: onMap,
    }),
    output: folder,
    example: { id: 'Systems', category: 'active' },
  }),

  fileBoard: contract({
    ...ORGANISER,
    description:
      'Move a board to a folder, give it a README line or a policy, pin it for agents, make it private, or move it to the trash and back.',
    route: 'PATCH /api/boards/{board}/details',
    runsOn: 'worker',
    refusedIf: 'fenced',
    input: z.strictObject({
      folder: folderRef.optional(),
      readme: remark.optional(),
      pinned: z.boolean().optional(),
      trashed: z.boolean().optional(),
      policy: z
        .string()
        .trim()
        .max(LIMITS.policyLength)
        .optional()
        .describe('A standing text that scene gives to each agent; "" for none'),
      private: z.boolean().optional().describe('Only its maker and `members` can open it'),
      members: z
        .array(singleLine(100))
        .max(LIMITS.members)
        .optional()
        .describe('Their ids, in place of the earlier list'),
      spot: onMap,
    }),
    output: entry.extend({ policy: z.string().optional() }),
    example: { folder: 'Systems', readme: 'How an order is paid', pinned: true },
  }),

  browse: contract({
    role: 'viewer',
    description:
      'List the folders, and a page of boards with their places in the library. It wakes no board.',
    route: 'GET /api/library',
    runsOn: 'workspace',
    input: z.strictObject({
      folder: folderRef.optional(),
      only: z.enum(['pinned', 'trashed']).optional(),
      cursor: z.string().optional(),
      limit: z.int().min(1).max(LIMITS.graphNodes).optional(),
    }),
    output: z.object({ boards: z.array(entry), folders: z.array(folder), cursor: z.string().optional() }),
    example: { folder: 'Systems' },
  }),

  describeBoard: contract({
    role: 'viewer',
    description: "Read a board's place in the library, its summary, and what it was copied from.",
    route: 'GET /api/boards/{board}/details',
    runsOn: 'workspace',
    output: entry.extend({
      summary: z.string(),
      policy: z.string().optional().describe('Left out for a guest'),
      cards: z.number(),
      source: place.optional(),
      backlinks: z.array(place),
    }),
  }),

  thumbnail: contract({
    role: 'viewer',
    description: "Get a sketch of a board's first page. It wakes no board.",
    route: 'GET /api/boards/{board}/thumbnail',
    runsOn: 'workspace',
    input: z.strictObject({ v: z.string().optional().describe('Only to tell one version from another') }),
    output: z.custom<ExportedFile>(),
    produces: ['image/svg+xml'],
    exampleFile: 'sketch.svg',
  }),

  deleteFolder: contract({
    ...ORGANISER,
    description: 'Remove a folder. What was in it moves up to its parent.',
    route: 'DELETE /api/folders/{id}',
    runsOn: 'workspace',
    input: named,
    output: z.object({ deleted: z.string() }),
    example: { id: 'Systems' },
  }),

  restoreFolder: contract({
    ...ORGANISER,
    description: `Bring back a folder that was removed in the last ${UNDO_MINUTES} minutes, with what has not been moved since.`,
    route: 'POST /api/folders/{id}/restore',
    runsOn: 'workspace',
    input: named,
    output: z.object({ restored: z.string() }),
    example: { id: '$FOLDER_ID' },
  }),

  search: contract({
    role: 'viewer',
    description:
      'Search the titles, pages, shapes, cards and comments of all boards. Exact matches come first, then longer words and other forms, then typos. It is a few seconds behind.',
    route: 'GET /api/search',
    runsOn: 'workspace',
    input: z.strictObject({
      q: z.string().max(LIMITS.queryLength).default('').describe('Words that must all be there'),
      limit: z.int().min(1).max(100).optional(),
      cursor: z.string().optional(),
    }),
    output: z.object({
      results: z.array(
        place.extend({
          text: z.string().describe('The part that matches'),
          comment: z
            .string()
            .optional()
            .describe("The id of the comment that it is. `label` is then that comment's start"),
          approximate: z.boolean().optional().describe('It matches only if the query has a typo'),
        }),
      ),
      cursor: z.string().optional(),
    }),
    example: { q: 'checkout' },
  }),

  brief: contract({
    role: 'viewer',
    description: 'Read the boards that are pinned for agents: their titles, summaries, cards and relations.',
    route: 'GET /api/brief',
    runsOn: 'workspace',
    input: z.strictObject({ budget: tokenBudget.describe('Tokens; default 1,500') }),
    output: z.object({ text: z.string() }),
  }),
}
