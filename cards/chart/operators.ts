import { transforms } from 'vega'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { checkFormat, type Meter, within } from './meter.ts'
import { listIn, recordIn, type Spec } from './spec.ts'

/**
 * Limits on the operators of Vega's dataflow. They are checked as each is about to run, since only then are
 * its parameters known: any of them may come from the data or from an expression.
 */

interface Pulse {
  source?: Spec[]
  add?: Spec[]
}

export interface Operator {
  value: unknown
  transform?(parameters: Spec, pulse: Pulse): Pulse | undefined
}

type Accessor = (row: Spec) => unknown
type Check = (parameters: Spec, rows: Spec[], spend: Meter) => void

const DAY = 86_400_000
const INTERVALS: Record<string, number> = {
  mil: 1,
  sec: 1000,
  min: 60_000,
  hou: DAY / 24,
  wee: 7 * DAY,
  mon: 30 * DAY,
  qua: 91 * DAY,
  yea: 365 * DAY,
}
/** Vega takes this many samples for a confidence interval. */
const RESAMPLES = 1000
/** How many plain additions count as one step. */
const SUMS = 20
/** The cost, in steps, of creating an operator, and of creating the scene item for a row. */
const OPERATOR = 300
const ITEM = 50

const rowsMade = (count: number, name: string): void =>
  within(count, LIMITS.chartRows, `${name} makes # rows`)
const spanOf = (values: unknown): number =>
  Math.abs(Number(listIn(values).at(-1)) - Number(listIn(values)[0]))
const groupsOf = (rows: Spec[], by: unknown): number =>
  new Set(rows.map((row) => ([by ?? []].flat() as Accessor[]).map((field) => field(row)).join('|'))).size

const checkTicks: Check = ({ count, values, scale, formatSpecifier }) => {
  checkFormat(formatSpecifier)
  const { interval = count, step = 1 } = recordIn(count)
  const domain = (scale as { domain(): unknown[] }).domain()
  // Vega steps through every unit, and keeps each `step`th.
  const units = typeof interval === 'string' ? spanOf(domain) / (INTERVALS[interval.slice(0, 3)] ?? DAY) : 0
  const ticks = Math.max(listIn(values).length, Number(count) || units / Math.min(Number(step), 100))
  within(ticks, LIMITS.chartTicks, 'an axis or a legend has # ticks')
}

const checkSummaries: Check = ({ ops, cross, groupby }, rows, spend) => {
  spend((listIn(ops).filter((op) => /^ci[01]$/.test(String(op))).length * rows.length * RESAMPLES) / SUMS)
  if (cross)
    within(
      listIn(groupby).reduce((cells: number, by) => cells * groupsOf(rows, by), 1),
      LIMITS.chartViews,
      'the chart has # facets',
    )
}

const CHECKS: Record<string, Check> = {
  axisticks: checkTicks,
  legendentries: checkTicks,
  facet: ({ key }, rows) =>
    within(groupsOf(rows, key), LIMITS.chartTicks, 'the chart has # facets or series'),
  // A facet's group mark has one item for each facet.
  encode(_, items) {
    const { marktype, name } = recordIn(items[0]?.mark)
    if (marktype === 'group' && /(cell|_header|_footer)$/.test(String(name)))
      within(items.length, LIMITS.chartViews, 'the chart has # facets')
  },
  aggregate: checkSummaries,
  joinaggregate: checkSummaries,
  sequence: ({ start, stop, step }) =>
    rowsMade((Number(stop) - Number(start)) / Number(step || 1), 'data.sequence'),
  fold: ({ fields }, rows) => rowsMade(listIn(fields).length * rows.length, 'fold'),
  flatten: ({ fields }, rows) =>
    rowsMade(
      rows.reduce(
        (sum, row) => sum + Math.max(...(fields as Accessor[]).map((field) => listIn(field(row)).length)),
        0,
      ),
      'flatten',
    ),
  impute: ({ key, keyvals, groupby }, rows) =>
    rowsMade((groupsOf(rows, key) + listIn(keyvals).length) * groupsOf(rows, groupby), 'impute or stacking'),
  quantile: ({ step, probs, groupby }, rows) =>
    rowsMade((listIn(probs).length || 1 / Number(step || 0.01)) * groupsOf(rows, groupby), 'quantile'),
  pivot({ field, limit }, rows, spend) {
    const columns = Math.min(Number(limit) || Infinity, groupsOf(rows, field))
    within(columns, LIMITS.tableColumns, 'pivot makes # columns')
    spend(columns * rows.length)
  },
  kde({ steps, minsteps, maxsteps, groupby }, rows, spend) {
    const points = Number(steps) || Math.max(Number(minsteps) || 0, Number(maxsteps) || 200)
    rowsMade(points * groupsOf(rows, groupby), 'density')
    spend((points * rows.length) / SUMS)
  },
  loess: ({ bandwidth }, rows, spend) =>
    spend((3 * Math.min(1, Number(bandwidth) || 0.3) * rows.length ** 2) / SUMS),
  regression: ({ order }, rows, spend) =>
    spend(((Number(order) || 3) ** 2 * ((Number(order) || 3) + rows.length)) / SUMS),
  window({ ops, frame, groupby }, rows, spend) {
    // These are worked out afresh from the whole frame for each row.
    const sorts = listIn(ops).filter((op) =>
      /^(median|q[13]|values|distinct|(arg)?m(in|ax))$/.test(String(op)),
    ).length
    const samples = listIn(ops).filter((op) => /^ci[01]$/.test(String(op))).length * RESAMPLES
    const [before = null, after = 0] = listIn(frame)
    const group = rows.length / groupsOf(rows, groupby)
    const size =
      before === null || after === null
        ? group
        : Math.min(group, Math.abs(Number(before)) + Math.abs(Number(after)))
    spend(((sorts + samples) * size * rows.length) / SUMS)
  },
  graticule({ step, stepMajor, stepMinor, precision, extent, extentMajor, extentMinor }) {
    const reach = Math.max(
      360,
      ...[extent, extentMajor, extentMinor].flat(3).map((n) => Math.abs(Number(n ?? 0))),
    )
    const finest = Math.min(
      ...[step, stepMajor, stepMinor, precision].flat().map((n) => Math.abs(Number(n ?? 2.5))),
    )
    within(reach / finest, LIMITS.chartTicks, 'data.graticule has # steps')
  },
  bin({ step, maxbins, base, extent }) {
    if (base !== undefined && !(Number(base) >= 2))
      throw new Problem('bad_input', 'bin.base: it must be 2 or more.')
    if (Number(maxbins) < 1) throw new Problem('bad_input', 'bin.maxbins: it must be 1 or more.')
    within(
      step ? spanOf(extent) / Math.abs(Number(step)) : Number(maxbins),
      LIMITS.chartTicks,
      'bin makes # bins',
    )
  },
  scale({ bins, domain, domainRaw, domainMin, domainMax, zero, schemeCount }) {
    within(Number(schemeCount), LIMITS.chartTicks, 'a scheme has # colours')
    // The bins of a bin transform are the properties of a function.
    const { step, start, stop } = Object(bins) as Spec
    if (step === undefined) return
    const ends = [start, stop].includes(undefined)
      ? [domain, domainRaw, domainMin, domainMax, zero ? 0 : undefined]
      : [start, stop]
    const values = ends.flat().map(Number).filter(Number.isFinite)
    within(
      (Math.max(...values) - Math.min(...values)) / Math.abs(Number(step)),
      LIMITS.chartTicks + 2,
      'bin makes # bins',
    )
  },
}

const NAMES = new Map(Object.entries(transforms).map(([name, type]): [unknown, string] => [type, name]))

/** Wraps an operator so that its limits are checked and its work is charged to the meter. */
export function guard(operator: Operator, spend: Meter): void {
  spend(OPERATOR)
  const transform = operator.transform?.bind(operator)
  if (!transform) return
  const name = NAMES.get(operator.constructor) ?? ''
  operator.transform = (parameters, pulse) => {
    const rows = pulse.source ?? pulse.add ?? []
    spend(rows.length * (name === 'datajoin' ? ITEM : 1))
    CHECKS[name]?.(parameters, rows, spend)
    return transform(parameters, pulse)
  }
}
