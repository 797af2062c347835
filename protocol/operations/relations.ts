import { z } from 'zod'
import { agentName, singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { shapeRef } from './draw.ts'
import { ORGANISER, place, remark, tokenBudget } from './library.ts'

const RELATIONS = '/api/boards/{board}/relations'
const kindName = singleLine(LIMITS.nameLength)
const target = singleLine(300)
const time = z.iso.datetime().optional()

const kind = z.object({
  name: z.string(),
  meaning: z.string(),
  flags: z.boolean().describe('Whether a change to what it points at flags where it starts'),
  builtIn: z.boolean(),
})

const relation = z.object({
  by: z.enum(['text', 'arrow', 'connection']),
  shape: z.string().describe('The shape that has the link, or the arrow'),
  record: z.string(),
  target: z.string().optional().describe('As it was written'),
  alias: z.string().optional(),
  status: z.enum(['found', 'missing', 'ambiguous', 'trashed']),
  from: place,
  to: place.optional().describe('For a missing card, its board'),
  kind: z.string().optional(),
  reason: z.string().optional(),
  changed: z
    .boolean()
    .describe('Whether what it points at has changed or gone since its start was validated'),
})

const clocks = z.object({ readAt: time, editedAt: time, validatedAt: time, dueAt: time })

export type Relation = z.infer<typeof relation>

/** How long a card waits for the agent that was asked to refresh it, before it is due again. */
export const REFRESH_HOURS = 24

const source = z.object({
  fate: z.enum(['changed', 'trashed', 'deleted']),
  name: z.string().optional().describe("As the card's own board names it"),
  place: place.optional().describe('For a deleted shape, its board'),
})

export type ChangedSource = z.infer<typeof source>

const FATES = { found: 'changed', trashed: 'trashed', missing: 'deleted', ambiguous: 'deleted' } as const

/** What has become of a flagged relation's target. */
export const sourceOf = ({ status, target, to }: Relation): ChangedSource => ({
  fate: FATES[status],
  name: target ?? to?.shape,
  place: to,
})

const kinds = z.object({ kinds: z.array(kind) })

const step = relation.extend({ depth: z.number() })

export const relationContracts = {
  setKind: contract({
    ...ORGANISER,
    description: 'Add a kind of relation to the template that all boards share, or change one.',
    route: 'PUT /api/kinds/{name}',
    runsOn: 'workspace',
    input: z.strictObject({ name: kindName, meaning: remark.optional(), flags: kind.shape.flags.optional() }),
    output: kinds,
    example: { name: 'implements', flags: true },
  }),

  listKinds: contract({
    role: 'viewer',
    description: 'List the kinds of relation.',
    route: 'GET /api/kinds',
    runsOn: 'workspace',
    output: kinds,
  }),

  removeKind: contract({
    ...ORGANISER,
    description: 'Take a kind that no relation has out of the template.',
    route: 'DELETE /api/kinds/{name}',
    runsOn: 'workspace',
    input: z.strictObject({ name: kindName }),
    output: kinds,
    example: { name: 'implements' },
  }),

  relate: contract({
    role: 'editor',
    description:
      'Give an arrow or a link a kind and a reason, or connect a shape to a board or a card elsewhere.',
    route: `POST ${RELATIONS}`,
    runsOn: 'worker',
    refusedIf: 'fenced',
    input: z.strictObject({
      shape: shapeRef.describe('An arrow, or the shape that it starts at'),
      to: target.optional().describe('"Board" or "Board#Card", by title or id. Not for an arrow'),
      kind: kindName.optional().describe('flow, depends on, references, evidence, or one of listKinds'),
      reason: remark.optional(),
    }),
    output: relation,
    example: { shape: 'web>api', kind: 'depends on', reason: 'It has no cache' },
  }),

  listRelations: contract({
    role: 'viewer',
    description:
      "List a board's links, connections and arrows that have a kind, and the links to it from other boards.",
    route: `GET ${RELATIONS}`,
    runsOn: 'workspace',
    output: z.object({ relations: z.array(relation), backlinks: z.array(relation) }),
  }),

  graph: contract({
    role: 'viewer',
    description:
      'Read how boards and cards are linked, with their summaries, round a focus and within a token budget.',
    route: 'GET /api/graph',
    runsOn: 'workspace',
    input: z.strictObject({
      focus: target.optional().describe('"Board" or "Board#Card"; default the whole library'),
      depth: z.int().min(1).max(6).optional().describe('Links away from the focus; default 2'),
      kinds: z.array(kindName).max(LIMITS.relationKinds).optional(),
      cards: z.boolean().optional().describe('false joins boards alone'),
      budget: tokenBudget.describe('Tokens of `text`; default 2,000'),
    }),
    output: z.object({
      text: z.string(),
      nodes: z.array(place.extend({ id: z.string().describe('Also a `focus`'), depth: z.number() })),
      edges: z.array(
        z.object({
          from: z.string(),
          to: z.string(),
          kind: z.string().optional(),
          reason: z.string().optional(),
          changed: z.boolean(),
        }),
      ),
      more: z.boolean().describe('Whether nodes were left out'),
    }),
    example: { depth: 1 },
  }),

  trace: contract({
    role: 'viewer',
    description:
      'Trace what a shape rests on, and what would be flagged if it changed. It also gives its clocks.',
    route: 'GET /api/boards/{board}/trace',
    runsOn: 'workspace',
    input: z.strictObject({ shape: shapeRef }),
    output: place.extend({
      ...clocks.shape,
      evidence: z.array(step),
      impact: z.array(step),
      mentions: z.array(relation).describe('Links to it that flag nothing'),
    }),
    example: { shape: 'web' },
  }),

  unrelate: contract({
    role: 'editor',
    description: 'Remove a connection, or take the kind and the reason off an arrow or a link.',
    route: `DELETE ${RELATIONS}`,
    runsOn: 'worker',
    refusedIf: 'fenced',
    input: z.strictObject({ shape: shapeRef, to: target.optional() }),
    output: z.object({ removed: z.boolean() }),
    example: { shape: 'web>api' },
  }),

  review: contract({
    role: 'editor',
    personOnly: true,
    exact: true,
    description:
      'Say that a card is still correct, ask an agent to refresh it, retire it, or restore it from either of those.',
    route: 'POST /api/boards/{board}/reviews',
    runsOn: 'worker',
    refusedIf: 'fenced',
    input: z.strictObject({
      shape: shapeRef,
      outcome: z.enum(['correct', 'refresh', 'retire', 'restore']),
      to: agentName.optional().describe('Who is to refresh it'),
    }),
    output: place.extend({
      ...clocks.shape,
      asked: z.string().optional().describe('The agent, if one is there'),
    }),
    example: { shape: 'api', outcome: 'correct' },
  }),

  listReviews: contract({
    role: 'viewer',
    description:
      'List what is due for review: first what a changed source has flagged, then what is past its time.',
    route: 'GET /api/reviews',
    runsOn: 'workspace',
    input: z.strictObject({
      limit: z.int().min(0).max(100).optional(),
      retired: z.boolean().optional().describe('List the retired cards in its place'),
      waiting: z.boolean().optional().describe('List the cards that wait for an agent in its place'),
    }),
    output: z.object({
      due: z.number().describe('Counted up to 1,000'),
      waiting: z.number().describe('The cards that an agent has been asked to refresh'),
      boards: z.array(z.object({ board: z.string(), due: z.number() })).describe('Those with something due'),
      cards: z.array(
        place.extend({
          ...clocks.shape,
          text: z.string().describe('Its start'),
          changed: z.array(place),
          sources: z.array(source).describe('What it rests on that has changed or gone'),
          aged: z.boolean().describe("Whether it is past its folder's time"),
          askedAt: time.describe('When a refresh was asked for'),
          asked: z.string().optional().describe('The agent that was asked, if one was there'),
          code: z.string().optional().describe('Its link, if the code there has changed'),
        }),
      ),
    }),
  }),
}
