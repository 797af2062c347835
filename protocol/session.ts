import { z } from 'zod'
import { actorName, type Role, ROLES } from './actor.ts'

export const sessionInput = z.strictObject({
  name: actorName,
  secret: z
    .string()
    .max(1000)
    .optional()
    .describe("A hosted server's OWNER_SECRET. A guest gives only a name"),
  invite: z.string().max(1000).optional().describe('The secret of an invitation, which this accepts'),
})

export const sessionOutput = z.object({
  id: z.string(),
  name: z.string(),
  isOwner: z.boolean(),
  role: z.enum(ROLES).optional().describe("A member's"),
})

export type Session = z.infer<typeof sessionOutput>

/** What the page of an invitation shows before it is accepted. */
export interface Invitation {
  by: string
  role: Role
  /** Set if it lets an existing member back in. */
  name?: string
}

/** It has the invitation's secret after a `#`, which a browser sends to no server. */
export const INVITATION_PAGE = '/join'
export const OIDC_PATH = '/auth/oidc'

/** Why the company's sign-in failed. The sign-in page is given the key as `?refused=`. */
export const OIDC_REFUSALS = {
  failed: 'The sign-in was cancelled, took too long, or the provider did not answer as expected. Try again.',
  unverified: 'Your provider has not verified your email address.',
  unlisted: 'Your email address is not among those that may sign in here. Ask an owner for an invitation.',
  removed: 'You have been removed from this server. Ask an owner for an invitation.',
  taken: 'That account belongs to another member.',
}
export type OidcRefusal = keyof typeof OIDC_REFUSALS

/** What a guest is called until they give a name. */
export const GUEST = 'Guest'

/** Characters in OWNER_SECRET. A server with a shorter one does not start, or on Cloudflare does not answer. */
export const SHORTEST_SECRET = 16
