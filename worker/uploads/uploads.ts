import { objectsUnder, removeUnder } from '../../durable-objects/bucket.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import {
  hashOf,
  type Media,
  type Upload,
  UPLOAD_ID,
  uploadIdOf,
  uploadKeyOf,
  uploadsPath,
} from '../../protocol/uploads.ts'
import { inspectImage, inspectMedia } from './inspect.ts'

const IMAGES = 'a PNG, JPEG, GIF, WebP, AVIF or SVG image'

const isUploadId = (id: string): boolean => UPLOAD_ID.test(id)

export const tooLargeToUpload = (field?: string): Problem =>
  new Problem('too_large', `An image or a video is ${megabytes(LIMITS.uploadBytes)} at most.`, field)

export const tooLargeForCard = (field?: string): Problem =>
  new Problem('too_large', `A file is ${megabytes(LIMITS.cardFileBytes)} at most.`, field)

/** One board's images, videos, files and long texts in R2, each under the hash of its bytes. */
export class Uploads {
  private readonly staged = new Map<string, { bytes: Uint8Array; contentType: string }>()

  constructor(
    private readonly bucket: R2Bucket,
    private readonly board: string,
  ) {}

  /** Checks an image and gives the address that it will have. Nothing is stored before `store`. */
  stage(bytes: Uint8Array, field?: string): Promise<Upload> {
    return this.stageAs(inspectImage(bytes), IMAGES, bytes, field)
  }

  /** As `stage`, for an image or a video. */
  async stageMedia(bytes: Uint8Array): Promise<Upload> {
    return this.stageAs(await inspectMedia(bytes), `${IMAGES}, or an MP4, WebM or QuickTime video`, bytes)
  }

  /** Readies a card's file or text, and gives its id. Unless it is an image or a video, it is served as bare bytes. */
  async stageAny(bytes: Uint8Array, field?: string): Promise<string> {
    if (bytes.length > LIMITS.cardFileBytes) throw tooLargeForCard(field)
    const id = await hashOf(bytes)
    const contentType = (await inspectMedia(bytes))?.mimeType ?? 'application/octet-stream'
    this.staged.set(this.keyOf(id), { bytes, contentType })
    return id
  }

  addressOf(id: string): string {
    return `${uploadsPath(this.board)}/${id}`
  }

  private async stageAs(
    media: Media | undefined,
    wanted: string,
    bytes: Uint8Array,
    field?: string,
  ): Promise<Upload> {
    if (bytes.length > LIMITS.uploadBytes) throw tooLargeToUpload(field)
    if (!media) throw new Problem('bad_input', `This is not ${wanted}.`, field)
    const id = await hashOf(bytes)
    this.staged.set(this.keyOf(id), { bytes, contentType: media.mimeType })
    return { src: this.addressOf(id), ...media }
  }

  async store(): Promise<void> {
    for (const [key, { bytes, contentType }] of this.staged) {
      if (!(await this.bucket.head(key))) await this.bucket.put(key, bytes, { httpMetadata: { contentType } })
    }
  }

  async head(id: string): Promise<R2Object | null> {
    return isUploadId(id) ? this.bucket.head(this.keyOf(id)) : null
  }

  async get(id: string, range?: R2Range): Promise<R2ObjectBody | null> {
    return isUploadId(id) ? this.bucket.get(this.keyOf(id), { range }) : null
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
    return id ? (this.staged.get(this.keyOf(id))?.bytes ?? (await this.get(id))?.bytes()) : undefined
  }

  async copyTo(board: string): Promise<void> {
    for await (const { key } of objectsUnder(this.bucket, this.keyOf(''))) {
      const object = await this.bucket.get(key)
      if (object)
        await this.bucket.put(key.replace(this.board, board), object.body, {
          httpMetadata: object.httpMetadata,
        })
    }
  }

  async removeAll(): Promise<void> {
    await removeUnder(this.bucket, this.keyOf(''))
  }

  private keyOf(id: string): string {
    return uploadKeyOf(this.board, id)
  }
}
