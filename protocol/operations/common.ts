import { z } from 'zod'
import { LIMITS } from '../limits.ts'
import { shapeRef } from './draw.ts'

export const prose = z.string().trim().min(1).max(LIMITS.messageLength)
export const linkedShapes = z.array(shapeRef).max(LIMITS.linkedShapes).optional()
export const pageCursor = z.string().max(60).optional()
export const waitSeconds = z
  .number()
  .min(0)
  .optional()
  .describe(`Seconds to wait, up to ${LIMITS.waitSeconds}`)

/** Shapes in a reply: the id that agents use, and tldraw's own. */
export const shapeLinks = z.array(z.object({ id: z.string(), record: z.string() }))

export type ShapeLink = z.infer<typeof shapeLinks>[number]

/** For how long a removed fairy or folder can be brought back. */
export const UNDO_MINUTES = 60

/** For a write that reaches an agent. */
export const DIRECTOR = { role: 'editor', directsAgents: true } as const
/** For a read of anything but the board as it is now. */
export const INSIDER = { role: 'viewer', notForViewLinks: true } as const
