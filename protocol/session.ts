import { z } from 'zod'
import { actorName } from './actor.ts'

export const sessionInput = z.strictObject({
  name: actorName,
  secret: z
    .string()
    .max(1000)
    .optional()
    .describe("A hosted server's OWNER_SECRET. A guest gives only a name"),
})

export const sessionOutput = z.object({ id: z.string(), name: z.string(), isOwner: z.boolean() })

export type Session = z.infer<typeof sessionOutput>

/** What a guest is called until they give a name. */
export const GUEST = 'Guest'

/** Characters in OWNER_SECRET. A server with a shorter one does not start, or on Cloudflare does not answer. */
export const SHORTEST_SECRET = 16
