import type { TLShape } from '@tldraw/tlschema'
import { richTextOf } from '../../../canvas/schema.ts'
import { plainTextOf } from '../../../shapes/rich-text.ts'
import { type CardProps, headOf, isCard } from '../../../cards/record.ts'
import { describeTextChange } from '../../../protocol/text-changes.ts'
import { hashOf, uploadKeyOf } from '../../../protocol/uploads.ts'
import type { BoardInfo } from './board-info.ts'

/** The whole texts of a board's shapes. A long card's is an upload, and its record has only the start. */
export class LongTexts {
  constructor(
    private readonly bucket: R2Bucket,
    private readonly info: BoardInfo,
  ) {}

  /** Returns undefined if the board has no such upload. */
  async read({ text, whole }: Pick<CardProps, 'text' | 'whole'>): Promise<string | undefined> {
    if (!whole) return text
    const bytes = await (await this.bucket.get(this.keyOf(whole)))?.bytes()
    return bytes && new TextDecoder().decode(bytes)
  }

  /** Any shape's whole text. For a card whose upload is missing, only the start. */
  async of(shape: TLShape): Promise<string> {
    return (isCard(shape) ? await this.read(shape.props) : undefined) ?? textOf(shape)
  }

  /** Stores a text if it is too long for a record, and gives the props that stand for it. */
  async write(text: string): Promise<Pick<CardProps, 'text' | 'whole'>> {
    const head = headOf(text)
    if (head === text) return { text, whole: '' }
    const whole = await hashOf(text)
    await this.bucket.put(this.keyOf(whole), text, {
      httpMetadata: { contentType: 'application/octet-stream' },
    })
    return { text: head, whole }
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
