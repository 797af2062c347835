import { z } from 'zod'
import { singleLine } from './actor.ts'
import { LIMITS } from './limits.ts'

/** tldraw's sync protocol over plain requests, for a network that lets no WebSocket through. A line stands for a socket. */

export const linesPath = (board: string): string => `/api/boards/${board}/lines`

export const syncQuery = z.object({
  sessionId: singleLine(200).describe("The client's own id, kept when it reconnects"),
})

export const openedLine = z.object({ line: z.string() })

export const lineFrames = z.strictObject({
  frames: z.array(z.string()).describe('What would be sent on the socket, in order'),
})

export const lineWait = z.object({
  wait: z.coerce.number().min(0).max(LIMITS.waitSeconds).default(25).describe('Seconds'),
})

export const lineBatch = z.object({
  n: z.int().describe('Counts from 1. After a gap, open another line'),
  messages: z.array(z.looseObject({ type: z.string() })),
  closed: z.object({ code: z.int(), reason: z.string() }).optional().describe("As a socket's close"),
})

export type Batch = z.infer<typeof lineBatch>

/** The answer for a line that the board no longer has. */
export const LOST: Batch = { n: 0, messages: [], closed: { code: 1006, reason: '' } }
