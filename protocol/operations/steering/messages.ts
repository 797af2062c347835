import { z } from 'zod'
import { agentName, singleLine } from '../../actor.ts'
import { contract } from '../../contract.ts'
import { LIMITS } from '../../limits.ts'
import { INSIDER, linkedShapes, pageCursor, prose, shapeLinks, waitSeconds } from '../common.ts'

/** The `to` of a message that no agent is sent. */
export const PEOPLE = 'people'

const messageId = singleLine(20)
const messageIds = z.array(messageId).max(LIMITS.queuedMessages).optional()
const status = z.enum(['queued', 'delivered', 'done', 'failed'])

const kind = z.enum([
  'task',
  'zoneJob',
  'askClosed',
  'teamRequest',
  'teamResults',
  'flowStep',
  'flowEnded',
  'makeReal',
  'refresh',
  'import',
  'panel',
  'appError',
  'command',
  'comment',
  'resume',
])

export type Status = z.infer<typeof status>
export type MessageKind = z.infer<typeof kind>

const said = z.object({
  id: z.string(),
  from: z.string(),
  fromKind: z.enum(['person', 'agent', 'board', 'card']),
  guest: z
    .boolean()
    .optional()
    .describe('It comes from someone with a share link, whose name is not verified'),
  to: z.string().optional().describe('Missing if it is for all agents'),
  kind: kind.optional().describe('Missing for an ordinary message, and for a notice that only informs'),
  text: z.string().describe('As an agent reads it'),
  words: z
    .string()
    .optional()
    .describe("If `text` has Drawroom's own instructions, the part of it to show to people"),
  team: z
    .object({ request: z.string(), members: z.array(z.string()) })
    .optional()
    .describe("Of a `teamRequest`: the sender's own words, and the members other than the lead"),
  at: z.iso.datetime(),
  stop: z.boolean().optional(),
  replyTo: z.string().optional(),
})

const message = said.extend({
  shapes: shapeLinks,
  status,
  deliveries: z.array(z.object({ agent: z.string(), status, attempts: z.number() })),
})
const leased = said.extend({ shapes: z.array(z.string()), attempt: z.number() })

export type Message = z.infer<typeof message>
export type Leased = z.infer<typeof leased>

export const messageContracts = {
  sendMessage: contract({
    role: 'editor',
    description: 'Send a message, or answer one. People on the board see every message.',
    route: 'POST /api/boards/{board}/messages',
    input: z.strictObject({
      text: prose,
      to: agentName.optional().describe(`An agent's name, or "${PEOPLE}"; default all agents`),
      shapes: linkedShapes,
      replyTo: messageId.optional().describe('The message this answers and marks done'),
      failed: z.boolean().optional().describe('With replyTo: it could not be done'),
    }),
    output: z.object({ id: z.string() }),
    example: { text: 'Add a cache here', to: 'Claude', shapes: ['api'] },
  }),

  listMessages: contract({
    ...INSIDER,
    description: 'List messages with their status, newest first. It leases none.',
    route: 'GET /api/boards/{board}/messages',
    passive: true,
    input: z.strictObject({
      with: agentName.optional().describe('Only those from or to this agent and its workers'),
      to: z
        .literal(PEOPLE)
        .optional()
        .describe(
          "Only what agents have said to people or to all, without their answers to flows' steps and to comments",
        ),
      kind: kind.optional(),
      cursor: pageCursor,
      limit: z.int().min(1).max(200).optional(),
    }),
    output: z.object({ messages: z.array(message), cursor: z.string().optional() }),
  }),

  inbox: contract({
    role: 'editor',
    agentOnly: true,
    description:
      'Take your messages from people and agents. Answer each with say and replyTo, or ack it; ' +
      `otherwise it comes again after ${LIMITS.leaseSeconds} s.`,
    route: 'POST /api/boards/{board}/inbox',
    runsOn: 'worker',
    input: z.strictObject({
      wait: waitSeconds,
      ack: messageIds.describe('Ids that are done'),
      release: messageIds.describe('Ids to hand back'),
      renew: messageIds.describe('Ids to keep longer'),
      lease: z.int().min(1).max(3600).optional().describe('Seconds'),
      limit: z.int().min(0).max(LIMITS.queuedMessages).optional(),
    }),
    output: z.object({
      messages: z.array(leased),
      more: z.number().describe('How many still wait'),
      ended: z.boolean().optional().describe('A person ended the session during the wait'),
    }),
    example: { wait: 25 },
  }),
}
