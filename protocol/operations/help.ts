import { z } from 'zod'
import { contract } from '../contract.ts'

export const helpContracts = {
  help: contract({
    description: 'Drawing tips, the operations and their schemas, and a search of the Editor API.',
    route: 'GET /api/help',
    runsOn: 'worker',
    role: 'viewer',
    input: z.strictObject({
      topic: z
        .string()
        .max(200)
        .optional()
        .describe('An operation, forms, layouts, icons NAME, cards, mermaid, limits, or words to search for'),
    }),
    output: z.object({ text: z.string() }),
    example: { topic: 'rotate' },
  }),
}
