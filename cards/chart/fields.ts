import { didYouMean, quote, someQuoted } from '../../protocol/wording.ts'
import type { TypedColumn } from '../table/columns.ts'
import { datesOfNumbers } from './number-dates.ts'
import type { Source } from './source.ts'
import { fault, pathTo, recordIn, type Spec } from './spec.ts'

/** One use of a data field by an encoding channel. */
interface Use {
  source: Source
  field: string
  channel: string
  path: string
  mark: unknown
  /** The type that enclosing layers give the channel. */
  inherited: unknown
  /** The definition of the other axis. */
  across: Spec
}

const AXIS = /^[xy]$/
const CONTINUOUS = /^(x|y|theta|radius|size|opacity|color|fill|text)$/
const NAMES_DATES = /(^|[\s_-])(date|Date|DATE)$|[a-z]Date$/
const ARITHMETIC = /^(sum|product|mean|average|median|variancep?|stdevp?|stderr|q[13]|ci[01])$/

/** The data field that a definition names. Undefined if a transform makes it or it is nested; throws if it is unknown. */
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
  const listed = someQuoted(choices, 20, 40)
  throw fault(
    pathTo(path, 'field'),
    `the data has no field ${quote(name, 40)}.${didYouMean(name, choices)} It has ${listed}.`,
  )
}

/** Vega-Lite does not look at the data, and would take every field with no type for a category. */
function typeFor(
  typedColumn: TypedColumn,
  { source, field, channel, mark, across }: Use,
): string | undefined {
  if (typedColumn.type === 'text' || !CONTINUOUS.test(channel)) return undefined
  const other = String(across.field)
  const isAcrossAmounts = across.type
    ? across.type === 'quantitative'
    : across.aggregate !== undefined ||
      (channel === 'x' && source.fields.includes(other) && source.columnOf(other).type === 'number')
  // A bar's base axis is categorical, even if its values are years.
  if (AXIS.test(channel) && (mark === 'rect' || (mark === 'bar' && isAcrossAmounts))) return 'ordinal'
  const isDates = typedColumn.type === 'date' || (NAMES_DATES.test(field) && datesOfNumbers(typedColumn))
  return isDates ? 'temporal' : 'quantitative'
}

/** Vega would leave out, in silence, each value that it cannot read. */
function checkValues(
  { type, values, doubt }: TypedColumn,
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

const isYears = ({ type, values }: TypedColumn): boolean =>
  type === 'number' && values.every((value) => value === null || /^(1[5-9]|2[01])\d\d$/.test(String(value)))

/** Fills in a field definition's defaults and checks its values. Returns whether the field is categorical. */
export function settleField(definition: Spec, use: Use): boolean {
  const { source, field, channel, inherited } = use
  const { aggregate, bin, timeUnit, scale } = definition
  const typedColumn = source.columnOf(field)
  const isImplied = aggregate || bin || timeUnit || recordIn(scale).type || Array.isArray(definition.sort)
  const type = definition.type ?? inherited ?? (isImplied ? undefined : typeFor(typedColumn, use))
  if (type) definition.type = type

  if (type === 'temporal' || timeUnit) {
    checkValues(typedColumn, 'dates', use)
    const isUtc = /utc/i.test(JSON.stringify([timeUnit, scale]))
    // Numbers that are shown to the second may well be milliseconds of a duration.
    const isDuration = /seconds|%[SL]/.test(JSON.stringify([timeUnit, definition.axis, definition.format]))
    const counted = isDuration ? undefined : datesOfNumbers(typedColumn)
    // A spec that asks for UTC handles time zones itself, so leave its written dates alone.
    const dates = isUtc
      ? counted?.map((date) => date && date.replace(/Z?$/, 'Z'))
      : (counted ?? (typedColumn.type === 'date' ? typedColumn.values : undefined))
    for (const [i, date] of (dates ?? []).entries()) source.rows[i]![field] = date
    return false
  }
  if (aggregate ? ARITHMETIC.test(String(aggregate)) : bin || type === 'quantitative') {
    checkValues(typedColumn, 'numbers', use)
    if (!aggregate && AXIS.test(channel) && /year/i.test(field) && isYears(typedColumn)) {
      if (definition.axis !== null)
        definition.axis = { format: 'd', tickMinStep: 1, ...recordIn(definition.axis) }
      if (scale !== null) definition.scale = { zero: false, ...recordIn(scale) }
    }
    return false
  }
  if (aggregate) return false
  // Months and stages keep the order that they are listed in, not that of the alphabet.
  if (typedColumn.type === 'text' && AXIS.test(channel) && !('sort' in definition)) definition.sort = null
  return true
}
