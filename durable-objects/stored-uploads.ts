import { unwrap } from '../protocol/problem.ts'
import { uploadKeyOf } from '../protocol/uploads.ts'
import { boardOf } from './board/stub.ts'
import { BARE_BYTES, putIfNew } from './bucket.ts'
import type { ObjectsEnv } from './env.ts'

export type StoredUpload = Pick<R2ObjectBody, 'size' | 'httpMetadata' | 'body' | 'text' | 'bytes'>

/** A revision of a long text, which its board keeps as a difference and not in R2, in the form of any other upload. */
export async function revisionOf(
  env: ObjectsEnv,
  board: string,
  id: string,
  range?: { offset: number; length: number },
): Promise<StoredUpload | null> {
  const text = unwrap(await boardOf(env, board).readRevision(id))
  if (text === undefined) return null
  const whole = new Blob([text])
  const part = range ? whole.slice(range.offset, range.offset + range.length) : whole
  return {
    size: whole.size,
    httpMetadata: { contentType: BARE_BYTES },
    get body() {
      return part.stream()
    },
    text: () => part.text(),
    bytes: () => part.bytes(),
  }
}

/** Does nothing if the first board lacks the upload, or the second has it. */
export async function copyUpload(env: ObjectsEnv, from: string, to: string, id: string): Promise<void> {
  const bucket = env.UPLOADS
  const stored = (await bucket.get(uploadKeyOf(from, id))) ?? (await revisionOf(env, from, id))
  if (stored)
    await putIfNew(bucket, uploadKeyOf(to, id), await stored.bytes(), { httpMetadata: stored.httpMetadata })
}
