import type { TLShape } from '@tldraw/tlschema'
import { richTextOf } from '../../../canvas/schema.ts'
import { plainTextOf } from '../../../shapes/rich-text.ts'
import { type CardProps, headOf, isCard } from '../../../cards/record.ts'
import { describeTextChange } from '../../../protocol/text-changes.ts'
import { hashOf, uploadKeyOf } from '../../../protocol/uploads.ts'
import { BARE_BYTES, putIfNew } from '../../bucket.ts'
import type { BoardInfo } from './board-info.ts'
import { revised, type TextRevisions } from './text-revisions.ts'
import type { UnusedUploads } from './unused-uploads.ts'

/** The whole texts of a board's shapes. A long card's is an upload or a revision of one, and its record has only the start. */
export class LongTexts {
  /** The last text that was written, since the next edit most likely starts from it. */
  private latest: { id: string; text: string } | undefined

  constructor(
    private readonly bucket: R2Bucket,
    private readonly info: BoardInfo,
    private readonly revisions: TextRevisions,
    private readonly unused: UnusedUploads,
  ) {}

  /** Returns undefined if the board has no such upload. */
  async read({ text, whole }: Pick<CardProps, 'text' | 'whole'>): Promise<string | undefined> {
    if (!whole) return text
    const chain = this.revisions.chainTo(whole)
    if (chain.steps.length > 0 && this.latest?.id === whole) return this.latest.text
    const bytes = await (await this.bucket.get(this.keyOf(chain.root)))?.bytes()
    const root = bytes && new TextDecoder('utf-8', { fatal: false, ignoreBOM: true }).decode(bytes)
    return root !== undefined && chain.steps.length > 0 ? revised(root, chain) : root
  }

  /** Any shape's whole text. For a card whose upload is missing, only the start. */
  async of(shape: TLShape): Promise<string> {
    return (isCard(shape) ? await this.read(shape.props) : undefined) ?? textOf(shape)
  }

  /** Stores a text if it is too long for a record, and gives the props that stand for it. `base` is the `whole` that it was made from. */
  async write(given: string, base: string): Promise<Pick<CardProps, 'text' | 'whole'>> {
    const head = headOf(given)
    if (head === given) return { text: given, whole: '' }
    const text = given.toWellFormed()
    const id = await hashOf(text)
    await this.unused.keep([id, base])
    if (!this.revisions.has(id) && !(await this.bucket.head(this.keyOf(id)))) {
      const before = base && (await this.read({ text: '', whole: base }))
      if (!before || !this.revisions.add(id, text, { id: base, text: before }))
        await putIfNew(this.bucket, this.keyOf(id), text, { httpMetadata: { contentType: BARE_BYTES } })
    }
    this.latest = { id, text }
    return { text: head, whole: id }
  }

  /** Describes the words that changed in a shape's text. Returns undefined if none did. */
  async changeBetween(before: TLShape, after: TLShape): Promise<string | undefined> {
    const wholeOf = (shape: TLShape): string => (isCard(shape) ? shape.props.whole : '')
    if (wholeOf(before) === wholeOf(after) && textOf(before) === textOf(after)) return undefined
    return describeTextChange(await this.of(before), await this.of(after)) || undefined
  }

  private keyOf(id: string): string {
    return uploadKeyOf(this.info.summary().id, id)
  }
}

export function textOf(shape: TLShape): string {
  const richText = richTextOf(shape)
  if (richText) return plainTextOf(richText)
  if (isCard(shape)) return shape.props.text
  return shape.type === 'frame' ? shape.props.name : 'altText' in shape.props ? shape.props.altText : ''
}
