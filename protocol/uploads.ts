import { z } from 'zod'

/** A stored image or video, as `POST …/uploads` answers. `src` is what a shape or an asset refers to it by. */
export const uploadSchema = z.object({ src: z.string(), w: z.number(), h: z.number(), mimeType: z.string() })

export type Upload = z.infer<typeof uploadSchema>

export const uploadsPath = (board: string): string => `/api/boards/${board}/uploads`

/** The id in a `src` that points at one of this board's uploads. */
export const uploadIdOf = (board: string, src: string): string | undefined =>
  src.startsWith(`${uploadsPath(board)}/`) ? src.slice(uploadsPath(board).length + 1) : undefined
