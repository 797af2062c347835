import { z } from 'zod'

export const healthSchema = z.object({
  ok: z.boolean(),
  fault: z.string().optional().describe('Why it is not ok'),
  name: z.string(),
  version: z.string(),
  mode: z.enum(['local', 'hosted']),
  instance: z.string().optional().describe('Tells one start of a local server from another'),
})

export type Health = z.infer<typeof healthSchema>
