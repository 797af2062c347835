import { sha256 } from 'hono/utils/crypto'
import { imageSize } from 'image-size'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { type Upload, uploadIdOf, uploadsPath } from '../../protocol/uploads.ts'

const TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  avif: 'image/avif',
  svg: 'image/svg+xml',
}

export const tooLargeToUpload = (field?: string): Problem =>
  new Problem('too_large', `An image is ${megabytes(LIMITS.uploadBytes)} at most.`, field)

/** An image's type and size, from its bytes: what a sender calls it is not trusted. */
export function inspectImage(bytes: Uint8Array): Omit<Upload, 'src'> | undefined {
  try {
    const { type = '', width, height, orientation = 1 } = imageSize(bytes)
    const [w, h] = orientation > 4 ? [height, width] : [width, height]
    return TYPES[type] && w > 0 && h > 0 ? { mimeType: TYPES[type], w, h } : undefined
  } catch {
    return undefined
  }
}

/** One board's images in R2, each under the hash of its bytes. */
export class Uploads {
  private readonly staged = new Map<string, { bytes: Uint8Array; contentType: string }>()

  constructor(
    private readonly bucket: R2Bucket,
    private readonly board: string,
  ) {}

  /** Checks an image and gives the address that it will have. Nothing is stored before `store`. */
  async stage(bytes: Uint8Array, field?: string): Promise<Upload> {
    if (bytes.length > LIMITS.uploadBytes) throw tooLargeToUpload(field)
    const image = inspectImage(bytes)
    if (!image)
      throw new Problem('bad_input', 'This is not a PNG, JPEG, GIF, WebP, AVIF or SVG image.', field)
    const id = (await sha256(bytes))!.slice(0, 32)
    this.staged.set(this.keyOf(id), { bytes, contentType: image.mimeType })
    return { src: `${uploadsPath(this.board)}/${id}`, ...image }
  }

  async store(): Promise<void> {
    for (const [key, { bytes, contentType }] of this.staged) {
      if (!(await this.bucket.head(key))) await this.bucket.put(key, bytes, { httpMetadata: { contentType } })
    }
  }

  async get(id: string): Promise<R2ObjectBody | null> {
    return /^[\da-f]{32}$/.test(id) ? this.bucket.get(this.keyOf(id)) : null
  }

  /** The bytes of a data URL, or of one of this board's uploads. No other address is ever fetched. */
  async bytesAt(src: string): Promise<Uint8Array | undefined> {
    if (/^data:/i.test(src)) {
      return fetch(src).then(
        (response) => response.bytes(),
        () => undefined,
      )
    }
    const id = uploadIdOf(this.board, src)
    return id ? (await this.get(id))?.bytes() : undefined
  }

  async copyTo(board: string): Promise<void> {
    for await (const key of this.keys()) {
      const object = await this.bucket.get(key)
      if (object)
        await this.bucket.put(key.replace(this.board, board), object.body, {
          httpMetadata: object.httpMetadata,
        })
    }
  }

  async removeAll(): Promise<void> {
    for await (const key of this.keys()) await this.bucket.delete(key)
  }

  private keyOf(id: string): string {
    return `boards/${this.board}/${id}`
  }

  private async *keys(): AsyncGenerator<string> {
    let cursor: string | undefined
    do {
      const page = await this.bucket.list({ prefix: this.keyOf(''), cursor })
      yield* page.objects.map(({ key }) => key)
      cursor = page.truncated ? page.cursor : undefined
    } while (cursor)
  }
}
