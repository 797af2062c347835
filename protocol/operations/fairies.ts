import { z } from 'zod'
import { actorName, singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { DIRECTOR, INSIDER, shapeLinks, UNDO_MINUTES } from './common.ts'

/** A fairy that has all of these also has `call`, which reaches every operation. */
export const BOARD_TOOLS = [
  'scene',
  'look',
  'draw',
  'exec',
  'say',
  'ask',
  'tasks',
  'history',
  'help',
] as const
/** `servers` stands for the tools of the outside MCP servers that the owner has added. */
export const ABILITIES = [...BOARD_TOOLS, 'servers'] as const
export const HATS = ['antennae', 'pointed', 'flower', 'crown', 'leaf', 'bow'] as const

/** The id of a fairy as an actor starts with this. */
export const FAIRY_ACTOR = 'fairy:'

const FAIRY = '/api/boards/{board}/fairies/{id}'
const named = z.strictObject({ id: actorName.describe("The fairy's id or name") })
const traits = {
  personality: z
    .string()
    .trim()
    .max(LIMITS.personalityLength)
    .optional()
    .describe('How it should talk and work'),
  hat: z.enum(HATS).optional(),
  abilities: z.array(z.enum(ABILITIES)).max(ABILITIES.length).optional().describe('Its tools; default all'),
}

const fairy = z.object({
  id: z.string(),
  name: z.string(),
  keeper: z.string().describe('Who brought it'),
  personality: z.string(),
  hat: z.enum(HATS),
  abilities: z.array(z.enum(ABILITIES)),
  under: z.string().optional().describe('For a helper, the agent that started it'),
})

const usage = z.object({
  tokens: z.number().describe("What the board's fairies have used of today's budget, by UTC"),
  cached: z
    .number()
    .describe('The tokens that the provider read from its cache. A tenth of them is in `tokens`'),
  budget: z.number(),
})

const chatLine = z.object({
  n: z.number(),
  at: z.iso.datetime().describe('When it began'),
  kind: z.enum(['request', 'text', 'tool', 'wait', 'error']),
  text: z.string().describe('Of a tool, the start of its reply. A `text` grows while the model writes'),
  by: z.string().optional().describe('Of a request'),
  members: z.array(z.string()).optional().describe('Of a request to a team that the fairy leads'),
  tool: z.string().optional(),
  server: z.string().optional().describe('The outside server that the tool belongs to'),
  input: z.string().optional().describe("The start of a tool's input, as JSON"),
  refused: z.boolean().optional().describe('Of a tool call that failed'),
  change: z.number().optional().describe('The clock of the change that a tool made, for `undo`'),
  effect: z
    .object({ text: z.string(), shapes: shapeLinks })
    .optional()
    .describe('That change, as the timeline has it'),
})

export type Fairy = z.infer<typeof fairy>
export type ChatLine = z.infer<typeof chatLine>

export const fairyContracts = {
  createFairy: contract({
    ...DIRECTOR,
    description: 'Add an agent that runs on the server. A message to its name sets it to work.',
    route: 'POST /api/boards/{board}/fairies',
    runsOn: 'worker',
    refusedIf: 'fenced',
    input: z.strictObject({ name: actorName.optional(), ...traits }),
    output: fairy,
    example: { name: 'Fern', personality: 'Terse' },
  }),

  listFairies: contract({
    ...INSIDER,
    description: "List a board's fairies, with the model and what they have used.",
    route: 'GET /api/boards/{board}/fairies',
    passive: true,
    output: z.object({
      fairies: z.array(
        fairy.extend({
          isYours: z.boolean().describe('Whether the caller may change it'),
          activity: z
            .string()
            .optional()
            .describe('That it waits for its team or its model, or which outside server it is using'),
        }),
      ),
      model: z.string().optional(),
      setup: z.string().optional().describe('What the owner has to set before a fairy can work'),
      usage,
    }),
  }),

  updateFairy: contract({
    ...DIRECTOR,
    personOnly: true,
    description: 'Change a fairy of your own, or move any fairy.',
    route: `PATCH ${FAIRY}`,
    input: named.extend({
      ...traits,
      place: z
        .strictObject({
          page: singleLine(LIMITS.titleLength).describe("A page's id"),
          x: z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate),
          y: z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate),
        })
        .optional(),
    }),
    output: fairy,
    example: { id: 'Fern', abilities: ['scene', 'look', 'say'] },
  }),

  fairyChat: contract({
    ...INSIDER,
    description: 'Read what a fairy was asked, said and did, oldest first.',
    route: `GET ${FAIRY}/chat`,
    passive: true,
    input: named.extend({ after: z.int().min(0).optional().describe("A line's `n`") }),
    output: z.object({ lines: z.array(chatLine) }),
    example: { id: 'Fern' },
  }),

  removeFairy: contract({
    ...DIRECTOR,
    description: 'Remove a fairy of your own, with its chat. What it drew stays.',
    route: `DELETE ${FAIRY}`,
    input: named,
    output: z.object({ removed: z.string() }),
    example: { id: 'Fern' },
  }),

  restoreFairy: contract({
    ...DIRECTOR,
    description: `Bring back a fairy that was removed in the last ${UNDO_MINUTES} minutes, with its chat and its memory.`,
    route: `POST ${FAIRY}/restore`,
    refusedIf: 'fenced',
    input: named,
    output: fairy,
    example: { id: 'Fern' },
  }),

  setBudget: contract({
    role: 'owner',
    personOnly: true,
    exact: true,
    description: "Set how many tokens a board's fairies may use in a day.",
    route: 'PUT /api/boards/{board}/budget',
    input: z.strictObject({ tokens: z.int().min(0).max(1e10) }),
    output: usage,
    example: { tokens: 500_000 },
  }),
}
