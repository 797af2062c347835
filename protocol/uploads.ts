import { z } from 'zod'

/** A stored image or video, as `POST …/uploads` answers. `src` is what a shape or an asset refers to it by. */
export const uploadSchema = z.object({ src: z.string(), w: z.number(), h: z.number(), mimeType: z.string() })

export type Upload = z.infer<typeof uploadSchema>

export const uploadsPath = (board: string): string => `/api/boards/${board}/uploads`

/** The id in a `src` that points at one of this board's uploads. */
export const uploadIdOf = (board: string, src: string): string | undefined =>
  src.startsWith(`${uploadsPath(board)}/`) ? src.slice(uploadsPath(board).length + 1) : undefined

/** An upload's id is the start of the SHA-256 hash of its bytes. */
export const UPLOAD_ID = /^[\da-f]{32}$/

export const uploadId = z.string().regex(UPLOAD_ID, 'not the id of an upload')

export async function hashOf(content: Uint8Array | string): Promise<string> {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content
  const digest = await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)
  return Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('')
}

/** Where an upload is in R2. */
export const uploadKeyOf = (board: string, id: string): string => `boards/${board}/${id}`
export type Media = Omit<Upload, 'src'>
