import type { TLShapeId } from '@tldraw/tlschema'
import { type Arrow, type Entry, isArrow, isContainer } from '../../../../canvas/outline/entry.ts'
import type { Outline } from '../../../../canvas/outline/outline.ts'
import { blockIn, type BlockKind } from '../../../../protocol/flows.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { Problem, type ProblemCode } from '../../../../protocol/problem.ts'
import { isGeoType } from '../../../../protocol/vocabulary.ts'
import { quote } from '../../../../protocol/wording.ts'
import {
  type FlowBlock,
  findLoops,
  finish,
  isGiven,
  type Machine,
  type Verdict,
  VERDICTS,
  type Wire,
} from './machine.ts'

export interface ShapeBlock extends FlowBlock {
  record: TLShapeId
  type: string
  /** The shape's text without its prefix, such as "Do:". */
  text: string
}

const TEXT_CARDS = ['markdown', 'code', 'diff', 'table', 'chart', 'html', 'app', 'mermaid', 'status', 'panel']
const SYNONYMS: Record<string, Verdict> = { true: 'yes', false: 'no', unsure: 'maybe' }

const isLabelled = ({ type }: Pick<Entry, 'type'>): boolean =>
  type === 'text' || type === 'note' || isGeoType(type)
export const holdsText = (shape: Pick<Entry, 'type'>): boolean =>
  isLabelled(shape) || TEXT_CARDS.includes(shape.type)
const prefixOf = (entry: Entry): ReturnType<typeof blockIn> =>
  isLabelled(entry) ? blockIn(entry.text) : undefined
const refusal = (shape: string, detail: string, code: ProblemCode = 'bad_input'): Problem =>
  Object.assign(new Problem(code, detail, 'shape'), { shape })

/** An arrow's two shapes in the direction of its head, which need not be the way that it was drawn. */
function endsOf({ arrow: { from, to }, style }: Arrow): TLShapeId[] {
  if (!from || !to) return []
  return style.head === 'none' && (style.tail ?? 'none') !== 'none' ? [to, from] : [from, to]
}

/** All that arrows join to a shape, or to the blocks in a frame, in reading order. */
function shapesJoinedTo(outline: Outline, start: Entry): Entry[] {
  const inside =
    isContainer(start) && outline.arrowsOf(start.id).length === 0
      ? outline.descendantsOf(start.id).filter(prefixOf)
      : []
  const found = new Set(
    isArrow(start) ? endsOf(start) : (inside.length > 0 ? inside : [start]).map(({ id }) => id),
  )
  for (const id of found) {
    for (const end of outline.arrowsOf(id).flatMap(endsOf)) found.add(end)
    if (found.size > LIMITS.flowBlocks)
      throw new Problem('too_large', `a flow has ${LIMITS.flowBlocks} blocks at most.`, 'shape')
  }
  return [...found].map((id) => outline.get(id)!).toSorted((a, b) => a.y - b.y || a.x - b.x)
}

function verdictsOn({ id, name, text }: Arrow): Verdict[] {
  const words = text
    .toLowerCase()
    .match(/\p{L}+/gu)
    ?.map((word) => (Object.hasOwn(SYNONYMS, word) ? SYNONYMS[word] : word))
  const verdicts = VERDICTS.filter((verdict) => words?.includes(verdict))
  if (verdicts.length > 0) return verdicts
  throw refusal(id, `the arrow ${quote(name)} leaves a condition, so its label must say yes, no or maybe.`)
}

function blockOf(entry: Entry, sources: BlockKind[]): ShapeBlock {
  const { id: record, name: id, type, card } = entry
  const plain: BlockKind = type === 'diamond' ? 'if' : sources.length > 0 ? 'output' : 'input'
  const { kind, text } = prefixOf(entry) ?? { kind: plain, text: plain === 'output' ? '' : entry.text.trim() }
  if (
    !text &&
    (kind === 'do' || kind === 'if' || ((kind === 'image' || kind === 'model') && sources.length === 0))
  )
    throw refusal(record, `${quote(id)} does not say what it is to ${kind === 'if' ? 'ask' : 'do'}.`)
  if (kind === 'input' && card?.isCut)
    throw refusal(
      record,
      `${quote(id)} is longer than the ${LIMITS.cardHead} characters that a card can give a flow.`,
      'too_large',
    )
  if (
    kind === 'output' &&
    !holdsText(entry) &&
    !(type === 'frame' && sources.every((source) => source === 'image' || source === 'model')) &&
    !(type === 'model' && sources.every((source) => source === 'model'))
  )
    throw refusal(
      record,
      `an arrow leads into ${quote(id)}, which is a ${type} and cannot show a result. Lead it to a box, a note or a card.`,
    )
  return { id, record, type, kind, text, turns: 0 }
}

/** The flow that a shape is in, as it is now and ready to start. */
export function programAt(outline: Outline, start: Entry): Machine<ShapeBlock> {
  const shapes = shapesJoinedTo(outline, start)
  if (!shapes.some(prefixOf))
    throw refusal(
      start.id,
      `${quote(start.name)} is not in a flow. A flow has a shape whose text starts with "Do:", "If:", "State:", "Image:" or "Model:".`,
    )
  const placeOf = (id: TLShapeId): number => shapes.findIndex((shape) => shape.id === id)
  const links = [...new Set(shapes.flatMap(({ id }) => outline.arrowsOf(id)))]
    .flatMap((arrow) => {
      const [from, to] = endsOf(arrow).map(placeOf)
      return to === undefined ? [] : { arrow, from: from!, to }
    })
    .toSorted((a, b) => a.from - b.from)
  const blocks = shapes.map((shape, i) =>
    blockOf(
      shape,
      links.flatMap(({ from, to }) => (to === i ? (prefixOf(shapes[from]!)?.kind ?? 'input') : [])),
    ),
  )
  const wires = links.map(({ arrow, from, to }): Wire => ({
    from,
    to,
    label: arrow.text.trim(),
    when: blocks[from]!.kind === 'if' ? verdictsOn(arrow) : undefined,
  }))
  const program = { blocks, wires }
  findLoops(program)
  for (const [i, block] of blocks.entries()) {
    if (!isGiven(program, i)) continue
    const isPicture = block.kind === 'input' && !(holdsText(block) && block.text)
    finish(program, i, isPicture ? { text: '', pictures: [block.id] } : { text: block.text, pictures: [] })
  }
  return program
}
