import { didYouMean, quote, some } from '../../protocol/wording.ts'
import type { Meaning } from '../table/columns.ts'
import type { Source } from './source.ts'
import { fault, pathTo, recordIn, type Spec } from './spec.ts'

/** Where a channel's definition takes a field of the data. */
interface Use {
  source: Source
  field: string
  channel: string
  path: string
  mark: unknown
  /** The type that the layers round it give the channel. */
  inherited: unknown
  /** The definition of the other axis. */
  across: Spec
}

const AXIS = /^[xy]$/
const CONTINUOUS = /^(x|y|theta|radius|size|opacity|color|fill|text)$/
const ARITHMETIC = /^(sum|product|mean|average|median|variancep?|stdevp?|stderr|q[13]|ci[01])$/

/** The field of the data that a definition names, unless a transform makes it or it is inside another. */
export function fieldOf(
  definition: Spec,
  { fields }: Source,
  made: string[],
  path: string,
): string | undefined {
  const given = String(definition.field)
  const name = given.replace(/\\(.)/g, '$1')
  if (made.includes(name)) return undefined
  const field = [given, name].find((one) => fields.includes(one))
  if (field !== undefined) {
    // To Vega-Lite, a point or a bracket leads into a nested object.
    definition.field = field.replace(/[.[\]\\'"]/g, '\\$&')
    return field
  }
  const choices = [...new Set([...fields, ...made])]
  if (choices.includes(given.split(/[.[]/)[0]!) || definition.aggregate === 'count') return undefined
  const listed = some(
    choices.map((choice) => quote(choice, 40)),
    20,
  )
  throw fault(
    pathTo(path, 'field'),
    `the data has no field ${quote(name, 40)}.${didYouMean(name, choices)} It has ${listed}.`,
  )
}

/** Vega-Lite does not look at the data, and would take every field with no type for a category. */
function typeFor(meaning: Meaning, { source, channel, mark, across }: Use): string | undefined {
  if (meaning.type === 'text' || !CONTINUOUS.test(channel)) return undefined
  const other = String(across.field)
  const isAcrossAmounts = across.type
    ? across.type === 'quantitative'
    : across.aggregate !== undefined ||
      (channel === 'x' && source.fields.includes(other) && source.meaningOf(other).type === 'number')
  // A bar stands on a category, even if that is a year.
  if (AXIS.test(channel) && (mark === 'rect' || (mark === 'bar' && isAcrossAmounts))) return 'ordinal'
  return meaning.type === 'number' ? 'quantitative' : 'temporal'
}

/** Vega would leave out, in silence, each value that it cannot read. */
function checkValues(
  { type, values, doubt }: Meaning,
  wanted: 'dates' | 'numbers',
  { field, path }: Use,
): void {
  if (type !== 'text') return
  const isRead = (value: string): boolean =>
    !Number.isNaN(wanted === 'dates' ? Date.parse(value) : Number(value))
  const odd = values.find((value) => value !== null && !isRead(value))
  if (!odd && !(doubt && wanted === 'dates')) return
  const cause = doubt?.replace(' → kept as text', '') ?? `it has ${quote(odd!, 40)}`
  throw fault(path, `${quote(field, 40)} is not a field of ${wanted}: ${cause}.`)
}

const isYears = ({ type, values }: Meaning): boolean =>
  type === 'number' && values.every((value) => value === null || /^(1[5-9]|2[01])\d\d$/.test(String(value)))

/** Fills in what a definition leaves out, and checks its values. It says whether they are categories. */
export function settleField(definition: Spec, use: Use): boolean {
  const { source, field, channel, inherited } = use
  const { aggregate, bin, timeUnit, scale } = definition
  const meaning = source.meaningOf(field)
  const isImplied = aggregate || bin || timeUnit || recordIn(scale).type || Array.isArray(definition.sort)
  const type = definition.type ?? inherited ?? (isImplied ? undefined : typeFor(meaning, use))
  if (type) definition.type = type

  if (type === 'temporal' || timeUnit) {
    checkValues(meaning, 'dates', use)
    // A spec that asks for UTC has allowed for how dates are read.
    if (/utc/i.test(JSON.stringify([timeUnit, scale]))) return false
    const dates = isYears(meaning)
      ? meaning.values.map((year) => year && `${year}-01-01T00:00:00`)
      : meaning.type === 'date'
        ? meaning.values
        : []
    for (const [i, date] of dates.entries()) source.rows[i]![field] = date
    return false
  }
  if (aggregate ? ARITHMETIC.test(String(aggregate)) : bin || type === 'quantitative') {
    checkValues(meaning, 'numbers', use)
    if (!aggregate && AXIS.test(channel) && /year/i.test(field) && isYears(meaning)) {
      if (definition.axis !== null)
        definition.axis = { format: 'd', tickMinStep: 1, ...recordIn(definition.axis) }
      if (scale !== null) definition.scale = { zero: false, ...recordIn(scale) }
    }
    return false
  }
  if (aggregate) return false
  // Months and stages keep the order that they are listed in, not that of the alphabet.
  if (meaning.type === 'text' && AXIS.test(channel) && !('sort' in definition)) definition.sort = null
  return true
}
