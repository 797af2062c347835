import { z } from 'zod'
import { LIMITS } from './limits.ts'

export const ROLES = ['viewer', 'commenter', 'editor', 'owner'] as const
export type Role = (typeof ROLES)[number]

export const MEMBER_ROLES = ['viewer', 'editor', 'owner'] as const
export type MemberRole = (typeof MEMBER_ROLES)[number]

/** The id of the member who signs in with OWNER_SECRET, and who has all that nobody else made. */
export const FIRST_OWNER = 'owner'

/** The terms of the share link that someone came by. */
export interface Guest {
  /** The link's id. */
  link: string
  /** When the link was made. */
  since: number
  /** Whether its guests may direct agents. */
  agents: boolean
}

/** Who is calling, and in which role. The worker decides this. */
export interface Actor {
  kind: 'person' | 'agent'
  /** The owner of its shapes, pins and idempotency keys. An agent's workers share it. */
  id: string
  /** What people and other agents see. */
  name: string
  /** For a worker, the name of the agent that it works under. */
  under?: string
  role: Role
  /** In hosted mode, the grant that lets them in. A board asks the workspace whether it is still valid. */
  grant?: string
  /** In hosted mode, the id of the member that they are, or whose token or link they came by. */
  member?: string
  memberName?: string
  /** Of an agent: every editor of a board may direct it. */
  isShared?: boolean
  /** Of a shared agent: it has another member's request in hand, which it must not pass to its own member's agents. */
  isLent?: boolean
  /** Set for a guest, and for a fairy or a flow that works on a guest's grant. */
  guest?: Guest
  /** When the work that this call is a part of began. A later stop or end refuses its edits, even after a resume. */
  startedAt?: number
  /** The run of a flow that this call writes for. Its end refuses the call's edits. */
  run?: string
}

/** An agent's own name and that of the agent it works under. A stop or a fence on either holds for it. */
export const ownAndParentName = ({ name, under }: Pick<Actor, 'name' | 'under'>): [string, string] => [
  name,
  under ?? name,
]

export const hasRole = (actor: Pick<Actor, 'role'>, role: Role): boolean =>
  ROLES.indexOf(actor.role) >= ROLES.indexOf(role)

export const lesserRole = (a: Role, b: Role): Role => (hasRole({ role: a }, b) ? b : a)

/** One line of text, as names and titles are. */
export const singleLine = (maxLength: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(maxLength)
    .refine((text) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(text), 'must be one line of plain text')

export const actorName = singleLine(LIMITS.nameLength)

/** An agent's name, or a worker's: `Claude/tests`. */
export const agentName = singleLine(2 * LIMITS.nameLength + 1)
