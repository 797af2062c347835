import { z } from 'zod'
import { MEMBER_ROLES, singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { expiresIn, MEMBER, revocation } from './access.ts'

const OWNER = { ...MEMBER, role: 'owner' } as const

const id = singleLine(100)
const role = z.enum(MEMBER_ROLES)

const member = z.object({
  id: z.string(),
  name: z.string(),
  role,
  email: z.string().optional().describe('Of one who signs in with the company'),
  joinedAt: z.iso.datetime(),
})

const invite = z.object({
  id: z.string(),
  role,
  member: z.string().optional(),
  maker: z.string(),
  expiresAt: z.iso.datetime(),
})

const signIn = z.object({
  id: z.string(),
  kind: z.enum(['session', 'passkey', 'oidc']),
  name: z.string().describe('The browser, or the email address'),
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().optional(),
  isCurrent: z.boolean(),
})

const accessChange = z.object({
  at: z.iso.datetime(),
  by: z.string(),
  text: z.string(),
  board: z.string().optional().describe('The title of the board that it is about'),
})

export type Member = z.infer<typeof member>
export type Invite = z.infer<typeof invite>
export type SignIn = z.infer<typeof signIn>

export const memberContracts = {
  createInvite: contract({
    ...OWNER,
    description: 'Make a link by which one person becomes a member. It is shown only in this reply.',
    route: 'POST /api/invites',
    runsOn: 'worker',
    input: z.strictObject({
      role,
      member: id.optional().describe('To let this member in again, in the role that they have'),
      expiresIn: expiresIn.describe(`Seconds. By default ${LIMITS.inviteDays} days`),
    }),
    output: invite.extend({
      url: z.string(),
      invite: z.string().describe('Its secret, for `POST /api/session`'),
    }),
    example: { role: 'editor' },
  }),

  listInvites: contract({
    ...OWNER,
    description: 'List the invitations that nobody has accepted yet.',
    route: 'GET /api/invites',
    runsOn: 'worker',
    output: z.object({ invites: z.array(invite) }),
  }),

  revokeInvite: contract({
    ...OWNER,
    description: 'Take back an invitation.',
    route: 'DELETE /api/invites/{id}',
    runsOn: 'worker',
    ...revocation,
    example: { id: '$INVITE_ID' },
  }),

  listMembers: contract({
    ...MEMBER,
    description: 'List the members, in the order that they joined.',
    route: 'GET /api/members',
    runsOn: 'worker',
    output: z.object({ members: z.array(member) }),
  }),

  updateMember: contract({
    ...OWNER,
    description:
      "Change a member's role. A lower one holds at once for their tabs, tokens, links and fairies.",
    route: 'PATCH /api/members/{id}',
    runsOn: 'worker',
    input: z.strictObject({ id, role }),
    output: member.extend({ members: z.array(member) }),
    example: { id: '$MEMBER_ID', role: 'viewer' },
  }),

  removeMember: contract({
    ...OWNER,
    description:
      'Remove a member, with their tokens, links and fairies. Their work stays, and their private boards become yours.',
    route: 'DELETE /api/members/{id}',
    runsOn: 'worker',
    input: z.strictObject({ id }),
    output: z.object({ removed: z.string(), members: z.array(member) }),
    example: { id: '$MEMBER_ID' },
  }),

  listSignIns: contract({
    ...MEMBER,
    description: 'List your own sessions, passkeys and company accounts, newest first.',
    route: 'GET /api/sign-ins',
    runsOn: 'worker',
    output: z.object({ signIns: z.array(signIn) }),
  }),

  revokeSignIn: contract({
    ...MEMBER,
    description:
      'End a session of your own, or remove a passkey or an account. The id `others` ends all your other sessions.',
    route: 'DELETE /api/sign-ins/{id}',
    runsOn: 'worker',
    ...revocation,
    example: { id: '$SIGN_IN_ID' },
  }),

  listAccessChanges: contract({
    ...OWNER,
    description: 'Read the log of changes to access, newest first.',
    route: 'GET /api/access-log',
    runsOn: 'worker',
    input: z.strictObject({ cursor: z.string().optional() }),
    output: z.object({ changes: z.array(accessChange), cursor: z.string().optional() }),
  }),
}
