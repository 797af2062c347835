import { type CardProps, isCard } from '../../cards/record.ts'
import { cardFieldsOf, type CardType, isCardType } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { DrawInput, ShapeInput } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Source } from '../editor/source.ts'
import type { ShapeSpec } from '../mermaid/diagram.ts'
import type { Outline } from '../outline/outline.ts'

/** One card that a `draw` changes. Its content is checked, measured and stored first, so the draw only places it. */

export interface CardEdit {
  /** The path of this card in the input, for error messages. */
  field: string
  type: CardType
  input: ShapeInput
  /** The props that it has now, if it is a card already. */
  current?: CardProps
  isNewKind: boolean
}

export interface FilledCard {
  props: CardProps
  repairs: string[]
}

/** The cards of a call whose content or width is new. */
export function cardEditsIn(
  { shapes = [], remove = [] }: DrawInput,
  outline: Outline,
  source: Source,
): CardEdit[] {
  const merged = new Map<string, { input: ShapeInput; field: string }>()
  for (const [i, shape] of shapes.entries()) {
    const earlier = merged.get(shape.id)?.input
    if (earlier?.edit && (shape.edit ?? shape.text))
      throw new Problem(
        'bad_input',
        'one call makes one edit to a card. Send another, or its whole "text".',
        `shapes[${i}]`,
      )
    const append =
      shape.text === undefined && earlier?.append ? earlier.append + (shape.append ?? '') : shape.append
    merged.set(shape.id, { input: { ...earlier, ...shape, append }, field: `shapes[${i}]` })
  }
  const removed = new Set(remove)
  const edits = [...merged.values()].flatMap(({ input, field }): CardEdit[] => {
    const entry = removed.has(input.id) ? undefined : outline.named(input.id)
    const type = input.type ?? entry?.type
    const change = (['append', 'edit'] as const).find((name) => input[name] !== undefined)
    if (!entry && !type && change)
      throw new Problem(
        'bad_input',
        'no card has this id. To make one, give its "type".',
        `${field}.${change}`,
      )
    if (!isCardType(type)) return []
    const record = entry?.card && source.get(entry.id)
    const current = isCard(record) ? record.props : undefined
    const isNewKind = type !== entry?.type
    const isGiven = (name: string): boolean => input[name as keyof ShapeInput] !== undefined
    if (!isNewKind && !cardFieldsOf(type).some(isGiven) && !(current?.fit && input.w && !input.h)) return []
    // A box that becomes a card keeps its words.
    const text = input.text ?? (current || input.spec ? undefined : entry?.text)
    return [{ field, type, input: { ...input, text }, current, isNewKind }]
  })
  if (edits.length <= LIMITS.batchCards) return edits
  throw new Problem(
    'too_large',
    `${edits.length} cards; the limit is ${LIMITS.batchCards} a call. Send several.`,
    'shapes',
  )
}

/** Returns the input with each card's content fields replaced by its finished props. */
export function withCards(input: DrawInput, edits: CardEdit[], filled: FilledCard[]): DrawInput {
  const byId = new Map(edits.map(({ input: { id }, type }, i) => [id, { type, props: filled[i]!.props }]))
  const shapes = input.shapes?.map((shape): ShapeSpec => {
    const card = byId.get(shape.id)
    if (!card) return shape
    const used = cardFieldsOf(card.type)
    const rest = Object.entries(shape).filter(([name]) => !used.includes(name))
    return {
      ...(Object.fromEntries(rest) as ShapeInput),
      type: card.type,
      extras: { props: { ...card.props } },
    }
  })
  return { ...input, shapes }
}
