import { getSchema } from '@tiptap/core'
import type { TLRichText, TLShape } from '@tldraw/tlschema'
import { tipTapDefaultExtensions } from 'tldraw'
import { type RecordChange, richTextOf, schema } from '../../../../canvas/schema.ts'
import { plainTextOf, type RichNode } from '../../../../shapes/rich-text.ts'
import { isCard } from '../../../../cards/record.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { clip } from '../../../../protocol/wording.ts'
import { toBlob } from '../../../blob.ts'

/** The largest coordinate. It is past what `draw` takes, since a shape's place in a frame adds to the frame's own. */
const FAR = 100 * LIMITS.coordinate
const LONGEST_ID = 1000

const richTextSchema = getSchema(tipTapDefaultExtensions)

const invalid = (what: string, error?: unknown): Problem =>
  new Problem('invalid_change', error instanceof Error ? `${what}: ${clip(error.message, 200)}` : `${what}.`)

/** Refuses a record that tldraw's storage would take, but that would break a tab or be refused on Cloudflare. */
export function checkRecord({ before, after }: RecordChange, againstSchema: boolean): void {
  if (!after) {
    if (before?.typeName === 'document') throw invalid("The board's document record cannot be removed")
    return
  }
  // Such an id does not come back from SQLite as it was stored.
  if (!before && !after.id.isWellFormed())
    throw invalid('A record id has half of a character, as from a cut emoji')
  const bytes = toBlob(after).length
  if (bytes > LIMITS.recordBytes || after.id.length > LONGEST_ID) {
    const size = `${Math.ceil(bytes / 1024)} KB; the limit is ${LIMITS.recordBytes / 1024} KB`
    throw new Problem(
      'too_large',
      after.id.length > LONGEST_ID ? 'A record id is too long.' : `One ${after.typeName} record is ${size}.`,
    )
  }
  try {
    if (againstSchema) schema.types[after.typeName].validate(after)
  } catch (error) {
    throw invalid(`tldraw would not accept this ${after.typeName}`, error)
  }
  if (after.typeName === 'shape') checkShape(after, before as TLShape | undefined)
}

function largestIn(value: unknown): number {
  if (typeof value === 'number') return Math.abs(value)
  const parts = typeof value === 'object' && value ? Object.values(value) : []
  return parts.reduce<number>((most, part) => Math.max(most, largestIn(part)), 0)
}

function checkShape(shape: TLShape, before: TLShape | undefined): void {
  const { scale = 1, ...props } = shape.props as { scale?: number }
  if (
    Math.max(largestIn([shape.x, shape.y]), largestIn({ ...props, richText: 1 }) * Math.max(1, scale)) > FAR
  )
    throw invalid('A shape is too large, or too far out')
  if (shape.type === 'line' && Object.keys(shape.props.points).length < 2)
    throw invalid('A line needs two points')
  const richText = richTextOf(shape)
  if (richText && richText !== (before && richTextOf(before))) checkRichText(richText)
  // The rest of it is in an upload, which is what everyone reads.
  if (
    isCard(shape) &&
    isCard(before) &&
    shape.props.whole &&
    shape.props.whole === before.props.whole &&
    shape.props.text !== before.props.text
  )
    throw invalid(
      "A long card's record has only the start of its text. Change it with draw's edit, append or text",
    )
  if (shape.type === 'frame') checkLength(shape.props.name)
}

function checkRichText(richText: TLRichText): void {
  try {
    if (depthOf(richText as RichNode) > 2 * LIMITS.nesting) throw new Error('its lists nest too deep')
    // tldraw takes a document with no paragraph as empty; ProseMirror would refuse it.
    if (richText.content.length > 0) richTextSchema.nodeFromJSON(richText).check()
    if (richText.type !== 'doc') throw new Error('it is not a document')
  } catch (error) {
    throw invalid('tldraw cannot show this text', error)
  }
  checkLength(plainTextOf(richText))
}

const depthOf = ({ content = [] }: RichNode): number =>
  1 + content.reduce((most, child) => Math.max(most, depthOf(child)), 0)

function checkLength(text: string): void {
  if (text.length <= LIMITS.textLength) return
  throw new Problem('too_large', `A text has ${text.length} characters; the limit is ${LIMITS.textLength}.`)
}
