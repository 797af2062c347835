import { boardOf } from '../../durable-objects/board/stub.ts'
import { BARE_BYTES, putIfNew } from '../../durable-objects/bucket.ts'
import type { ObjectsEnv } from '../../durable-objects/env.ts'
import { revisionOf, type StoredUpload } from '../../durable-objects/stored-uploads.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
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

/** One board's images, videos, files and long texts, each under the hash of its bytes. All but the revisions of texts are in R2. */
export class Uploads {
  private readonly staged = new Map<string, { bytes: Uint8Array; contentType: string }>()
  private readonly revisions: { text: string; base: string }[] = []

  constructor(
    private readonly env: ObjectsEnv,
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
    const contentType = (await inspectMedia(bytes))?.mimeType ?? BARE_BYTES
    this.staged.set(id, { bytes, contentType })
    return id
  }

  /** Readies a long text that was made from the one with the id `base`, and gives its id. */
  stageRevision(text: string, base: string): Promise<string> {
    this.revisions.push({ text, base })
    return hashOf(text)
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
    this.staged.set(id, { bytes, contentType: media.mimeType })
    return { src: this.addressOf(id), ...media }
  }

  async store(): Promise<void> {
    const { env, board, staged } = this
    if (staged.size > 0) await boardOf(env, board).keepUploads([...staged.keys()])
    for (const [id, { bytes, contentType }] of staged)
      await putIfNew(env.UPLOADS, this.keyOf(id), bytes, { httpMetadata: { contentType } })
    for (const { text, base } of this.revisions.splice(0))
      unwrap(await boardOf(env, board).writeRevision(text, base))
  }

  async head(id: string): Promise<Pick<StoredUpload, 'size' | 'httpMetadata'> | null> {
    if (!isUploadId(id)) return null
    return (await this.env.UPLOADS.head(this.keyOf(id))) ?? revisionOf(this.env, this.board, id)
  }

  async get(id: string, range?: { offset: number; length: number }): Promise<StoredUpload | null> {
    if (!isUploadId(id)) return null
    return (
      (await this.env.UPLOADS.get(this.keyOf(id), { range })) ?? revisionOf(this.env, this.board, id, range)
    )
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
    return id ? (this.staged.get(id)?.bytes ?? (await this.get(id))?.bytes()) : undefined
  }

  private keyOf(id: string): string {
    return uploadKeyOf(this.board, id)
  }
}
