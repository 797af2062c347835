import { ZERO_INDEX_KEY } from '@tldraw/utils'
import { type TLArrowShape, type TLShapeId, toRichText } from 'tldraw'
import { normalLink } from '../../protocol/links.ts'
import { shapeRef } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import { didYouMean, quote, some } from '../../protocol/wording.ts'
import { headChanges } from '../../shapes/arrows/heads.ts'
import { AT, findRow, rowDetails, rowsOf, type ArrowEnd } from '../../shapes/arrows/row-ends.ts'
import { metaWith, type DetailChanges } from '../../shapes/details.ts'
import { nameOfRow } from '../../shapes/geo/rows.ts'
import type { Point } from '../../shapes/geometry.ts'
import type { ArrowSpec } from '../mermaid/diagram.ts'
import { DEFAULT_STYLES } from '../outline/default-styles.ts'
import type { Entry } from '../outline/entry.ts'
import { recordIdOf } from '../../protocol/shape-names.ts'
import type { Outline } from '../outline/outline.ts'
import type { Job } from './job.ts'
import { withLabel } from './labels.ts'
import { checkNewId } from './plan-shapes.ts'
import { metaOf, styleProps } from './shape-props.ts'

/** One arrow of the call: the record that it is to be, before it has a route. */
export interface ArrowPlan {
  shape: TLArrowShape
  from?: TLShapeId
  to?: TLShapeId
  existing?: Entry
  /** The bends that the call gives it. None leaves them to the router. */
  via?: Point[]
  /** It shapes the layout but is not drawn. */
  isHidden?: boolean
  isAside?: boolean
}

/** The id of the `n`th arrow of a call that joins the same two shapes. */
export const defaultArrowId = (from: string, to: string, n = 1): string =>
  `${from}>${to}${n > 1 ? `#${n}` : ''}`

/**
 * The id of an arrow that was given none: the first between its shapes that the call has not `taken`. Arrows
 * between different pairs of rows are different arrows, such as two foreign keys to one table.
 */
function nameFor(
  outline: Outline,
  { fromAt, toAt }: ArrowSpec,
  from: Entry,
  to: Entry,
  taken: Map<string, Set<number>>,
): string {
  const first = defaultArrowId(from.name, to.name)
  const used = taken.get(first) ?? new Set()
  const isOtherPair = (n: number): boolean => {
    const { style } = outline.named(defaultArrowId(from.name, to.name, n)) ?? {}
    const rows = [fromAt, style?.fromAt, toAt, style?.toAt].map((row) => String(row ?? '').toLowerCase())
    return rows.every(Boolean) && (rows[0] !== rows[1] || rows[2] !== rows[3])
  }
  let n = fromAt && toAt ? 1 : used.size + 1
  while (used.has(n) || isOtherPair(n)) n++
  taken.set(first, used.add(n))
  return defaultArrowId(from.name, to.name, n)
}

/** Checks every arrow of a call, once its shapes are made. */
export function planArrows(job: Job, inputs: ArrowSpec[]): ArrowPlan[] {
  const { outline } = job.canvas
  const taken = new Map<string, Set<number>>()
  const plans = new Map<TLShapeId, ArrowPlan>()
  for (const [i, given] of inputs.entries()) {
    const field = `arrows[${i}]`
    const input = withLabel(job, given, field)
    const [from, to] = (['from', 'to'] as const).map((end) =>
      input[end] === undefined
        ? undefined
        : bindable(outline.require(input[end], `${field}.${end}`), `${field}.${end}`),
    )
    const name = input.id ?? (from && to && nameFor(outline, input, from, to, taken))
    const existing = name === undefined ? undefined : outline.named(name)
    if (existing && !existing.arrow) {
      throw new Problem(
        'bad_input',
        `${quote(name!)} is a ${existing.type}. Give the arrow another id.`,
        `${field}.id`,
      )
    }
    const id = existing?.id ?? recordIdOf(name ?? '')
    const twin = plans.get(id)
    if (!existing && !twin) {
      if (name !== undefined && !from && !to) outline.require(name, `${field}.id`)
      if (!from || !to)
        throw new Problem(
          'bad_input',
          'missing. A new arrow needs a shape id at each end.',
          `${field}.${from ? 'to' : 'from'}`,
        )
      checkNewId(name!, `${field}.id`, shapeRef.maxLength!)
    }
    if (twin) job.repairs.push(`${field}: ${name} is given twice → merged, the later fields winning`)

    const ends = {
      from: from?.id ?? twin?.from ?? existing?.arrow?.from,
      to: to?.id ?? twin?.to ?? existing?.arrow?.to,
    }
    if (ends.from && ends.to && job.canvas.entry(ends.from).page !== job.canvas.entry(ends.to).page) {
      throw new Problem('bad_input', 'its two shapes are on different pages.', field)
    }
    const rowChanges = (terminal: ArrowEnd, end?: TLShapeId, oldEnd?: TLShapeId): DetailChanges => {
      const at = rowFor(job, input[AT[terminal]], end, oldEnd, `${field}.${AT[terminal]}`)
      return at === undefined
        ? {}
        : rowDetails(job.canvas.editor, at && end ? job.canvas.shape(end) : undefined, terminal, at)
    }
    const base = twin?.shape ?? (existing ? job.canvas.shape<TLArrowShape>(id) : newArrow(job, id))
    plans.set(id, {
      shape: changed(base, input, existing, {
        ...rowChanges('start', ends.from, existing?.arrow?.from),
        ...rowChanges('end', ends.to, existing?.arrow?.to),
      }),
      ...ends,
      via: input.via ?? twin?.via,
      existing,
      isHidden: input.extras?.isHidden,
      isAside: input.extras?.isAside,
    })
  }
  return [...plans.values()]
}

function bindable(entry: Entry, field: string): Entry {
  if (entry.type !== 'group' && entry.type !== 'arrow') return entry
  const fix = entry.type === 'group' ? 'Use one of its shapes, or a frame.' : 'Use a shape.'
  throw new Problem(
    'bad_input',
    `${quote(entry.name)} is ${entry.arrow ? 'an arrow' : 'a group'}, which an arrow cannot be attached to. ${fix}`,
    field,
  )
}

/** The row that an end is to be attached to, as a change. An end that moves to another shape leaves its old row. */
function rowFor(
  { canvas }: Job,
  at: string | number | undefined,
  end: TLShapeId | undefined,
  oldEnd: TLShapeId | undefined,
  field: string,
): string | undefined {
  if (at === undefined) return oldEnd && oldEnd !== end ? '' : undefined
  if (at === '') return ''
  if (!end) throw new Problem('bad_input', 'that end is not attached to a shape.', field)
  const { name, type, card } = canvas.entry(end)
  if (!['entity', 'code', 'diff'].includes(type))
    throw new Problem(
      'bad_input',
      `${quote(name)} is a ${type}. Only an entity has rows, and a code or diff card lines.`,
      field,
    )
  const rows = rowsOf(canvas.editor, canvas.shape(end))
  const wanted = card ? String(at) : nameOfRow(String(at))
  const found = findRow(rows, String(at)) ?? findRow(rows, wanted)
  if (found) return card ? wanted : found.names[0]
  if (card?.isCut && /\d$/.test(wanted)) return wanted
  const names = rows.map((row) => row.names[0]!)
  const known = didYouMean(wanted, card ? [] : names) || ` It has ${some(names, 12) || 'none'}.`
  throw new Problem(
    'bad_input',
    `${quote(name)} has no ${card ? 'line' : 'row'} ${quote(wanted, 60)}.${known}`,
    field,
  )
}

function newArrow({ canvas, page }: Job, id: TLShapeId): TLArrowShape {
  return canvas.newShape<TLArrowShape>({
    id,
    type: 'arrow',
    parentId: page,
    index: ZERO_INDEX_KEY, // set by orderArrows
    props: styleProps('arrow', DEFAULT_STYLES.arrow),
    meta: { routing: 'auto', isSmooth: true },
  })
}

function changed(
  shape: TLArrowShape,
  input: ArrowSpec,
  existing: Entry | undefined,
  rows: DetailChanges,
): TLArrowShape {
  const { text, headText, tailText } = input
  const heads = headChanges(input)
  const details = {
    ...heads.details,
    ...rows,
    link: input.link && normalLink(input.link),
    headText: headText?.toWellFormed(),
    tailText: tailText?.toWellFormed(),
  }
  return {
    ...shape,
    props: {
      ...shape.props,
      ...styleProps('arrow', input),
      ...heads.props,
      ...(input.color && { labelColor: input.color }),
      ...(text !== undefined && text !== existing?.text && { richText: toRichText(text) }),
      ...(input.extras?.richText && { richText: input.extras.richText }),
      ...input.extras?.props,
    },
    meta: {
      ...metaWith(shape, details),
      ...metaOf(input.extras),
      ...(input.kind && { routing: input.kind }),
    },
  }
}
