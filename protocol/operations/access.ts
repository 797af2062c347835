import { z } from 'zod'
import { actorName, singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'

const YEAR = 365 * 24 * 60 * 60

export const grantedRole = z.enum(['viewer', 'commenter', 'editor'])
export const expiresIn = z
  .int()
  .min(1)
  .max(10 * YEAR)
  .optional()
  .describe('Seconds. By default it lasts until it is revoked')

const grant = z.object({
  id: z.string(),
  role: grantedRole,
  maker: z.string().describe("The member's name"),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime().optional(),
  suspended: z.literal(true).optional().describe('Its board is in the trash, or has been made private'),
  lastUsedAt: z.iso.datetime().optional().describe('To the minute'),
})
const linkName = z
  .string()
  .trim()
  .pipe(z.union([z.literal(''), singleLine(LIMITS.titleLength)]))
  .describe('Whom it is for. Its guests do not see it')
const agents = z
  .boolean()
  .describe("Whether guests who edit may direct the board's agents, and so spend the model key")

const link = grant.extend({
  name: z.string(),
  board: z.string(),
  agents: z.boolean(),
  url: z
    .string()
    .optional()
    .describe('Only for its maker. Left out once OWNER_SECRET has changed; the link still works'),
})
const token = grant.extend({ name: z.string(), board: z.string().optional(), shared: z.boolean() })

export type Link = z.infer<typeof link>
export type Token = z.infer<typeof token>

/** For what any member may call, and no guest or agent. */
export const MEMBER = { role: 'viewer', personOnly: true, allBoards: true, exact: true } as const
const EDITOR = { ...MEMBER, role: 'editor' } as const
export const revocation = {
  input: z.strictObject({ id: singleLine(100) }),
  output: z.object({ revoked: z.string() }),
}

export const accessContracts = {
  createLink: contract({
    ...EDITOR,
    description: 'Make a link that lets anyone who opens it view or edit this board.',
    route: 'POST /api/boards/{board}/links',
    runsOn: 'worker',
    input: z.strictObject({
      role: grantedRole,
      name: linkName.default(''),
      agents: agents.default(false),
      expiresIn,
    }),
    output: link.extend({ url: z.string() }),
    example: { role: 'viewer', expiresIn: 86_400 },
  }),

  listLinks: contract({
    ...MEMBER,
    description: "List your share links to a board, newest first. Its maker or an owner gets everyone's.",
    route: 'GET /api/boards/{board}/links',
    runsOn: 'worker',
    output: z.object({ links: z.array(link) }),
  }),

  listAllLinks: contract({
    ...MEMBER,
    description: "List your share links to all boards, newest first. An owner gets everyone's.",
    route: 'GET /api/links',
    runsOn: 'worker',
    output: z.object({ links: z.array(link) }),
  }),

  updateLink: contract({
    ...EDITOR,
    description: 'Change a share link. It holds at once for those who came by it.',
    route: 'PATCH /api/boards/{board}/links/{id}',
    runsOn: 'worker',
    input: z.strictObject({
      id: singleLine(100),
      role: grantedRole.optional(),
      name: linkName.optional(),
      agents: agents.optional(),
    }),
    output: link,
    example: { id: '$LINK_ID', name: 'Design team', role: 'editor', agents: true },
  }),

  revokeLink: contract({
    ...MEMBER,
    description: 'Revoke a share link. Those who came by it are put off the board at once.',
    route: 'DELETE /api/boards/{board}/links/{id}',
    runsOn: 'worker',
    ...revocation,
    example: { id: '$LINK_ID' },
  }),

  createToken: contract({
    ...EDITOR,
    description: 'Make a token for an agent or a script. It is shown only in this reply.',
    route: 'POST /api/tokens',
    runsOn: 'worker',
    input: z.strictObject({
      name: actorName.describe('What its edits are signed with'),
      role: grantedRole,
      board: singleLine(LIMITS.titleLength)
        .optional()
        .describe('An id or an exact title. By default, every board'),
      shared: z
        .boolean()
        .optional()
        .describe('Every editor of a board may direct this agent. By default only you may'),
      expiresIn,
    }),
    output: token.extend({ token: z.string() }),
    example: { name: 'Nightly job', role: 'editor' },
  }),

  listTokens: contract({
    ...MEMBER,
    description:
      "List your tokens and the apps that you connected by OAuth, newest first. An owner gets everyone's.",
    route: 'GET /api/tokens',
    runsOn: 'worker',
    output: z.object({ tokens: z.array(token) }),
  }),

  revokeToken: contract({
    ...MEMBER,
    description: 'Revoke a token, or disconnect an app. It stops working at once.',
    route: 'DELETE /api/tokens/{id}',
    runsOn: 'worker',
    ...revocation,
    example: { id: '$TOKEN_ID' },
  }),
}
