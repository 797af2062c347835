import { type TLGeoShape, type TLRecord, toRichText } from '@tldraw/tlschema'
import { z } from 'zod'
import { type CardShape, labelOf } from '../../cards/record.ts'
import { CARD_TYPES } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { clip } from '../../protocol/wording.ts'
import { plainTextOf } from '../text/rich-text.ts'

/** In a `.tldr` file a card is a rectangle that shows the start of its text, and has all of the card in its `meta`. */

const carriedSchema = z.object({
  type: z.enum(CARD_TYPES),
  title: z.string(),
  text: z.string().max(LIMITS.cardLength),
  summary: z.string(),
  fit: z.boolean(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  /** A data URL, or nothing. */
  file: z.string(),
  /** What the rectangle said, to tell whether someone has since changed that. */
  label: z.string(),
})

export type Carried = z.infer<typeof carriedSchema>

/** tldraw's small monospaced label: its padding, and the size of a character. */
const LABEL = { padding: 32, w: 10.8, h: 24 }
const WIDE = /[^\0-\u10ff]/g

/** As much as fits, so that stock tldraw need not grow the rectangle. */
function previewOf(card: CardShape): string {
  const { w, h, summary, text } = card.props
  const columns = Math.max(2, Math.floor((w - LABEL.padding) / LABEL.w) - 1)
  const rows = Math.min(200, Math.max(1, Math.floor((h - LABEL.padding) / LABEL.h)))
  return [labelOf(card), ...(text || summary).replaceAll('\t', '  ').split('\n')]
    .slice(0, rows)
    .map((line) => clip(line, line.match(WIDE) ? Math.ceil(columns / 2) : columns))
    .join('\n')
}

export function standInFor(card: CardShape, whole: { text: string; file: string }): TLGeoShape {
  const { w, h, title, summary, fit, options } = card.props
  const richText = toRichText(previewOf(card))
  const carried: Carried = {
    type: card.type,
    title,
    summary,
    fit,
    options,
    ...whole,
    label: plainTextOf(richText),
  }
  return {
    ...card,
    type: 'geo',
    meta: { ...card.meta, drawroomCard: carried },
    props: {
      ...{ geo: 'rectangle', w, h, growY: 0, scale: 1, url: '', richText, flipX: false, flipY: false },
      ...{ color: 'grey', labelColor: 'black', fill: 'semi', dash: 'solid' },
      ...{ size: 's', font: 'mono', align: 'start', verticalAlign: 'start' },
    },
  } as TLGeoShape
}

/** The card that a record stands in for, without its text and file. */
export function carriedBy(
  record: TLRecord,
): { card: CardShape; carried: Carried; isRelabelled: boolean } | undefined {
  if (record.typeName !== 'shape' || record.type !== 'geo' || !record.meta.drawroomCard) return undefined
  const { drawroomCard, ...meta } = record.meta
  const carried = carriedSchema.safeParse(drawroomCard).data
  if (!carried) return undefined
  const { type, title, summary, fit, options, label } = carried
  const { w, h, growY, richText } = record.props
  return {
    card: {
      ...record,
      type,
      meta,
      props: { w, h: h + growY, fit, title, summary, options, text: '', whole: '', file: '' },
    },
    carried,
    isRelabelled: plainTextOf(richText) !== label,
  }
}
