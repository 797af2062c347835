import type { TLGeoShape, TLRichText } from '@tldraw/tlschema'
import { z } from 'zod'
import type { CardProps, CardShape } from '../../cards/record.ts'
import { rectangleFor } from '../../cards/rectangle.ts'
import { CARD_TYPES, type CardType } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'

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
  /** The rectangle's text at export, to detect whether someone edited it since. */
  label: z.string(),
})

export type Carried = z.infer<typeof carriedSchema>

export function standInFor(card: CardShape, whole: { text: string; file: string }): TLGeoShape {
  const { title, summary, fit, options } = card.props
  const rectangle = rectangleFor(card)
  const label = plainTextOf(rectangle.props.richText)
  const carried: Carried = { type: card.type, title, summary, fit, options, ...whole, label }
  return { ...rectangle, meta: { ...card.meta, drawroomCard: carried } }
}

const richNodeSchema = z.object({
  type: z.string(),
  text: z.string().optional(),
  get content() {
    return z.array(richNodeSchema).optional()
  },
})

const standInSchema = z.object({
  typeName: z.literal('shape'),
  type: z.literal('geo'),
  meta: z.object({ drawroomCard: carriedSchema }),
  props: z.object({ richText: richNodeSchema }),
})

/** The card that a record carries. tldraw need not have checked the record yet. */
export function carriedBy(record: unknown): { carried: Carried; isRelabelled: boolean } | undefined {
  const { data } = standInSchema.safeParse(record)
  const carried = data?.meta.drawroomCard
  return (
    carried && { carried, isRelabelled: plainTextOf(data.props.richText as TLRichText) !== carried.label }
  )
}

/** The card that takes a rectangle's place. */
export function cardFor(rectangle: TLGeoShape, type: CardType, props: Omit<CardProps, 'w' | 'h'>): CardShape {
  const { w, h, growY } = rectangle.props
  return { ...rectangle, type, props: { w, h: h + growY, ...props } }
}
