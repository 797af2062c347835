import { z } from 'zod'
import { actorName } from './actor.ts'

export const sessionInput = z.strictObject({
  name: actorName,
  secret: z.string().optional().describe('Not needed in local mode'),
})

export const sessionOutput = z.object({ id: z.string(), name: z.string() })

export type Session = z.infer<typeof sessionOutput>
