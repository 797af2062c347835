import { z } from 'zod'
import { agentName, singleLine } from '../../actor.ts'
import { contract } from '../../contract.ts'
import { LIMITS } from '../../limits.ts'
import { DIRECTOR, INSIDER, linkedShapes, pageCursor, prose, shapeLinks } from '../common.ts'
import { shapeRef } from '../draw.ts'

export const agentMode = z.enum(['plan', 'execute'])

export type AgentMode = z.infer<typeof agentMode>

const agent = z.object({
  name: z.string(),
  under: z.string().optional().describe("A worker's agent"),
  member: z.string().optional().describe('On a hosted server, the name of the member whose agent it is'),
  shared: z.boolean().optional().describe('Every editor may direct it'),
  mayDirect: z.boolean().describe('Whether the caller may'),
  color: z.string(),
  state: z.enum(['drawing', 'thinking', 'waiting', 'idle']).describe('`waiting` is on a person'),
  listening: z.boolean().describe('Whether a message would reach it now'),
  queued: z.number(),
  stoppedBy: z.string().optional(),
  mode: agentMode,
  fence: shapeLinks.optional(),
  webhook: z.object({ host: z.string(), error: z.string().optional() }).optional(),
  seenAt: z.iso.datetime().optional(),
  cursor: z.object({ page: z.string(), x: z.number(), y: z.number() }).optional(),
})

export type Agent = z.infer<typeof agent>

const PERSON = { ...DIRECTOR, personOnly: true } as const
const named = z.strictObject({ agent: agentName })

export const EVENT_KINDS = ['change', 'message', 'task', 'ask', 'control', 'report'] as const

const event = z.object({
  at: z.iso.datetime(),
  by: z.string(),
  kind: z.enum(EVENT_KINDS),
  text: z.string(),
  shapes: shapeLinks,
  evidence: z.string().optional(),
  change: z.number().optional().describe("A change's clock"),
})

export type TimelineEvent = z.infer<typeof event>

export const agentContracts = {
  report: contract({
    role: 'editor',
    description: "Put an event of your own on the board's timeline, with evidence such as a test's output.",
    route: 'POST /api/boards/{board}/timeline',
    input: z.strictObject({ text: singleLine(300), evidence: prose.optional(), shapes: linkedShapes }),
    output: z.object({ at: z.iso.datetime() }),
    example: { text: 'ran the tests', evidence: '12 passed' },
  }),

  timeline: contract({
    ...INSIDER,
    description: 'List who did what on a board, newest first.',
    route: 'GET /api/boards/{board}/timeline',
    passive: true,
    input: z.strictObject({
      by: agentName.optional().describe("A name; an agent's includes its workers"),
      kind: z.enum(EVENT_KINDS).optional(),
      cursor: pageCursor,
      limit: z.int().min(1).max(200).optional(),
    }),
    output: z.object({ events: z.array(event), cursor: z.string().optional() }),
    example: { by: 'Claude' },
  }),

  listAgents: contract({
    ...INSIDER,
    description: 'List the agents on a board, with what each is doing.',
    route: 'GET /api/boards/{board}/agents',
    passive: true,
    output: z.object({ agents: z.array(agent) }),
  }),

  setFence: contract({
    ...PERSON,
    exact: true,
    description:
      'Confine an agent and its workers to some shapes and what is in them. An empty list lifts the fence.',
    route: 'PUT /api/boards/{board}/fences/{agent}',
    input: z.strictObject({ shapes: z.array(shapeRef).max(LIMITS.linkedShapes), agent: agentName }),
    output: agent,
    example: { agent: 'Claude', shapes: ['api'] },
  }),

  setAgentMode: contract({
    ...PERSON,
    description:
      "Set an agent's mode. In plan mode it may read, talk and keep tasks, but not change the board.",
    route: 'PATCH /api/boards/{board}/agents/{agent}',
    input: z.strictObject({ mode: agentMode, agent: agentName }),
    output: agent,
    example: { agent: 'Claude', mode: 'plan' },
  }),

  resumeAgent: contract({
    ...PERSON,
    description: 'Let a stopped agent write again. The message "resume" does the same, as "stop" stops one.',
    route: 'POST /api/boards/{board}/agents/{agent}/resume',
    input: named,
    output: agent,
    example: { agent: 'Claude' },
  }),

  setWebhook: contract({
    role: 'editor',
    exact: true,
    description:
      'Have a signed request sent to a URL when an agent has messages. An agent may set only its own.',
    route: 'PUT /api/boards/{board}/webhooks/{agent}',
    input: z.strictObject({ url: z.url().max(2000), agent: agentName }),
    output: z.object({ secret: z.string().describe('Signs each request, as Standard Webhooks says') }),
    example: { agent: 'Nightly', url: 'https://agent.example/wake' },
  }),

  removeWebhook: contract({
    role: 'editor',
    description: "Remove an agent's webhook.",
    route: 'DELETE /api/boards/{board}/webhooks/{agent}',
    input: named,
    output: z.object({ removed: z.boolean() }),
    example: { agent: 'Nightly' },
  }),

  endAgent: contract({
    ...PERSON,
    description:
      "End an agent's session, and its workers': what waits for it fails, and its tasks are freed. " +
      'A stop or a fence still holds if it comes back.',
    route: 'DELETE /api/boards/{board}/agents/{agent}',
    input: named,
    output: z.object({ ended: z.string() }),
    example: { agent: 'Claude' },
  }),
}
