import { z } from 'zod'
import { singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { mendView } from '../repair/view.ts'
import { shapeLinks } from './common.ts'
import { shapeRef } from './draw.ts'

export const pageRef = singleLine(LIMITS.titleLength).optional()
export const shapeRefs = z.array(shapeRef).max(LIMITS.pageShapes).optional()

const rich = z.string().optional().describe('The text as inline Markdown, if it has any formatting')
const row = z.union([z.string(), z.number()]).optional()
const authorship = {
  page: z.string().describe("The page's id"),
  by: z.string().describe('Who changed it last'),
  madeBy: z.string(),
}

export const readContracts = {
  scene: contract({
    description: 'Read a board as compact text with the ids, frames, positions and arrows to edit by.',
    route: 'GET /api/boards/{board}/scene',
    runsOn: 'worker',
    serial: true,
    role: 'viewer',
    input: z.strictObject({
      ids: shapeRefs.describe('Only these, in full'),
      view: z.string().max(200).optional().describe('An area, "x,y,w,h"'),
      query: z.string().min(1).max(200).optional().describe('Only shapes with this text'),
      since: z.int().min(0).optional().describe('A clock: what changed, and who changed it'),
      detail: z.enum(['brief', 'full']).optional().describe('full: whole texts and styles'),
      budget: z.int().min(1).optional().describe(`Tokens; default ${LIMITS.sceneTokens}`),
      page: pageRef,
      cursor: z.string().max(200).optional(),
    }),
    output: z.object({ text: z.string(), clock: z.number(), cursor: z.string().optional() }),
    mend: mendView,
    example: { query: 'API' },
  }),

  findShapes: contract({
    description:
      "Find tldraw's ids for shapes' short ones, so that a page can name them. An unknown id is left out.",
    route: 'GET /api/boards/{board}/shape-ids',
    passive: true,
    role: 'viewer',

    input: z.strictObject({ ids: z.array(shapeRef).max(LIMITS.linkedShapes) }),
    output: z.object({ shapes: shapeLinks }),
    example: { ids: ['api'] },
  }),

  shapes: contract({
    description: 'List every shape and arrow as JSON, in one reply.',
    route: 'GET /api/boards/{board}/shapes',
    serial: true,
    passive: true,
    role: 'viewer',
    input: z.strictObject({ page: pageRef }),
    output: z.object({
      clock: z.number(),
      pages: z.array(z.object({ id: z.string(), name: z.string() })),
      shapes: z.array(
        z.object({
          id: z.string(),
          type: z.string(),
          text: z.string(),
          x: z.number(),
          y: z.number(),
          w: z.number(),
          h: z.number(),
          in: z.string().optional(),
          title: z.string().optional().describe("A card's"),
          cut: z
            .boolean()
            .optional()
            .describe('`text` is only the start of a long card; getCard has it whole'),
          color: z.string().optional(),
          dash: z.string().optional(),
          fill: z.string().optional(),
          icon: z.string().optional(),
          sub: z.string().optional(),
          rich,
          rows: z.array(z.string()).optional(),
          d: z.string().optional(),
          link: z.string().optional(),
          layout: z.string().optional(),
          columns: z.number().optional(),
          gap: z.number().optional(),
          at: z.number().optional().describe("Its index in its frame's layout"),
          span: z.number().optional(),
          grow: z.boolean().optional(),
          ...authorship,
        }),
      ),
      arrows: z.array(
        z.object({
          id: z.string(),
          from: z.string().optional(),
          to: z.string().optional(),
          text: z.string(),
          rich,
          head: z.string(),
          tail: z.string(),
          headText: z.string().optional(),
          tailText: z.string().optional(),
          fromAt: row,
          toAt: row,
          link: z.string().optional(),
          via: z.array(z.object({ x: z.number(), y: z.number() })).optional(),
          ...authorship,
        }),
      ),
    }),
  }),

  changes: contract({
    description: 'List who changed which shapes after a clock, oldest first, as JSON.',
    route: 'GET /api/boards/{board}/changes',
    serial: true,
    passive: true,
    role: 'viewer',
    notForViewLinks: true,
    input: z.strictObject({
      since: z.int().min(0).optional().describe('A clock; by default, as far back as the journal goes'),
      cursor: z
        .string()
        .regex(/^\d{1,15}$/, 'not a cursor that a reply gave')
        .optional(),
    }),
    output: z.object({
      clock: z.number().describe('What the list reaches to: the next `since`'),
      changes: z.array(
        z.object({
          clock: z.number(),
          at: z.iso.datetime(),
          by: z.string(),
          operation: z.string().describe('`sync` is an edit in a tab'),
          created: z.array(z.string()),
          updated: z.array(z.string()),
          removed: z.array(z.string()),
        }),
      ),
      cursor: z.string().optional(),
    }),
    example: { since: 0 },
  }),
}
