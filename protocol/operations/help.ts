import { z } from 'zod'
import { contract } from '../contract.ts'

export const help = contract({
  description: "Drawing tips and the list of operations; with `topic`, one operation's schema.",
  method: 'GET',
  path: '/api/help',
  role: 'viewer',
  input: z.strictObject({ topic: z.string().max(200).optional().describe('An operation, or "limits"') }),
  output: z.object({ text: z.string() }),
})
