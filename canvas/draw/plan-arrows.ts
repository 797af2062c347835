import { ZERO_INDEX_KEY } from '@tldraw/utils'
import { type TLArrowShape, type TLShapeId, toRichText } from 'tldraw'
import { shapeRef } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import type { ArrowSpec } from '../mermaid/diagram.ts'
import { DEFAULT_STYLES } from '../outline/default-styles.ts'
import type { Entry } from '../outline/entry.ts'
import { recordIdOf } from '../../protocol/shape-names.ts'
import type { Job } from './job.ts'
import { checkNewId } from './plan-shapes.ts'
import { cleanText, metaOf, styleProps } from './shape-props.ts'

/** One arrow of the call: the record that it is to be, before it has a route. */
export interface ArrowPlan {
  shape: TLArrowShape
  from?: TLShapeId
  to?: TLShapeId
  existing?: Entry
  /** It shapes the layout but is not drawn. */
  isHidden?: boolean
  isAside?: boolean
}

/** The id of the `n`th arrow of a call that joins the same two shapes. */
export const defaultArrowId = (from: string, to: string, n = 1): string =>
  `${from}>${to}${n > 1 ? `#${n}` : ''}`

/** Checks every arrow of a call, once its shapes are made. */
export function planArrows(job: Job, inputs: ArrowSpec[]): ArrowPlan[] {
  const { outline } = job.canvas
  const seen = new Map<string, number>()
  const plans = new Map<TLShapeId, ArrowPlan>()
  for (const [i, input] of inputs.entries()) {
    const field = `arrows[${i}]`
    const [from, to] = (['from', 'to'] as const).map((end) =>
      input[end] === undefined
        ? undefined
        : bindable(outline.require(input[end], `${field}.${end}`), `${field}.${end}`),
    )
    let name = input.id
    if (name === undefined && from && to) {
      const first = defaultArrowId(from.name, to.name)
      seen.set(first, (seen.get(first) ?? 0) + 1)
      name = defaultArrowId(from.name, to.name, seen.get(first))
    }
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
    const base = twin?.shape ?? (existing ? job.canvas.shape<TLArrowShape>(id) : newArrow(job, id))
    plans.set(id, {
      shape: changed(base, input, existing),
      ...ends,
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

function newArrow({ canvas, page }: Job, id: TLShapeId): TLArrowShape {
  return canvas.newShape<TLArrowShape>({
    id,
    type: 'arrow',
    parentId: page,
    index: ZERO_INDEX_KEY, // set by orderArrows
    props: styleProps('arrow', DEFAULT_STYLES.arrow),
    meta: { routing: 'auto' },
  })
}

function changed(shape: TLArrowShape, input: ArrowSpec, existing: Entry | undefined): TLArrowShape {
  const text = input.text === undefined ? undefined : cleanText(input.text)
  return {
    ...shape,
    props: {
      ...shape.props,
      ...styleProps('arrow', input),
      ...(input.color && { labelColor: input.color }),
      ...(text !== undefined && text !== existing?.text && { richText: toRichText(text) }),
      ...(input.extras?.richText && { richText: input.extras.richText }),
      ...input.extras?.props,
    },
    meta: { ...shape.meta, ...metaOf(input.extras), ...(input.kind && { routing: input.kind }) },
  }
}
