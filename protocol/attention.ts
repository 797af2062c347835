import { z } from 'zod'

const ids = z.array(z.string().max(500)).max(4000)

/**
 * What a person is looking at and working on, which our client sends on its sync socket beside tldraw's own
 * messages. Presence would not do: a tab that is alone on a board sends none. The ids are tldraw's.
 */
export const attentionSchema = z.object({
  type: z.literal('attention'),
  page: z.string().max(200),
  viewport: z.object({ x: z.number(), y: z.number(), w: z.number(), h: z.number() }),
  selected: ids,
  /** Being dragged, resized or typed in. */
  held: ids,
})

export type Attention = z.infer<typeof attentionSchema>

/** How long a hold lasts after its tab last said so. A person who walks away in mid-edit holds nothing. */
export const HOLD = 60_000
