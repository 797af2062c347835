import { logError } from '../../durable-objects/log.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { uploadIdOf, uploadKeyOf, UPLOAD_ID } from '../../protocol/uploads.ts'
import type { Env } from '../env.ts'
import { decodeBytesOf } from './decode-cost.ts'
import { inspectImage } from './inspect.ts'
import { Uploads } from './uploads.ts'
import type { Embed } from './embed-images.ts'

/** Adds each image of a PNG to `files`, under the address that it gives for it. */
export function embedAsFiles(
  env: Env,
  board: string,
  files: Record<string, Uint8Array>,
  fits: (bytes: number) => boolean,
): Embed {
  const load = imageLoader(env, board)
  return async (address) => {
    const bytes = fits(0) ? await load(address) : undefined
    if (!bytes || !fits(bytes.length)) return undefined
    const href = `https://image.invalid/${Object.keys(files).length}`
    files[href] = bytes
    return href
  }
}

/** For a large image, the loader gives the small copy that is beside it in R2, and makes that if it is missing. */
function imageLoader(env: Env, board: string): (address: string) => Promise<Uint8Array | undefined> {
  const { UPLOADS, STUDIO } = env
  const uploads = new Uploads(env, board)
  let made = 0
  return async (address) => {
    const id = uploadIdOf(board, address) ?? ''
    const key = UPLOAD_ID.test(id) && `${uploadKeyOf(board, id)}.small`
    const stored = key && (await UPLOADS.get(key))
    if (stored) return stored.bytes()

    const bytes = await uploads.bytesAt(address)
    const image = bytes && inspectImage(bytes)
    const megapixels = image ? (image.w * image.h) / 1e6 : Infinity
    if (megapixels > LIMITS.imageMegapixels) return undefined
    // Only a server on your own machine has `DISK`, and its memory is not Cloudflare's 128 MB.
    if (!env.DISK && decodeBytesOf(bytes!, image!) > LIMITS.decodeBytes) return undefined
    if (megapixels <= LIMITS.wholeMegapixels || image!.mimeType === 'image/svg+xml') return bytes
    if (made++ >= LIMITS.smallCopies) return undefined

    const copy = await STUDIO.smallCopy(bytes!)
    if ('problem' in copy) return undefined
    // Another picture may be storing it in the same second, or the disk may be full. This one has it either way.
    if (key)
      await UPLOADS.put(key, copy.value, { httpMetadata: { contentType: 'image/webp' } }).catch(
        (error: unknown) => logError('small copy not stored', error, { board }),
      )
    return copy.value
  }
}
