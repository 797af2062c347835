import { isRecord } from '../../protocol/json-schema.ts'
import { fieldOf, settleField } from './fields.ts'
import { inlineSource, type Source, tableSource } from './source.ts'
import { listIn, markOf, pathTo, propertiesOf, recordIn, type Spec, viewsIn } from './spec.ts'

/** What the channels of a view can refer to. */
interface Scope {
  /** Missing if the fields are known only once the chart runs. */
  source?: Source
  hasData: boolean
  /** The fields that transforms make. */
  made: string[]
  /** The encoding inherited from enclosing layers. */
  encoding: Spec
}

export interface Binding {
  rows: number
  /** Whether some view needs data and has none, of its own or from a table. */
  isWaiting: boolean
  /** The labels along a discrete x axis. */
  labels: string[]
}

/** What each transform calls its results if it is given no `as`. */
const DEFAULT_NAMES: Record<string, string[]> = {
  fold: ['key', 'value'],
  density: ['value', 'density'],
  quantile: ['prob', 'value'],
  regression: ['coef', 'rSquared', 'keys'],
}

function madeBy(transform: Spec): string[] {
  const names = [...propertiesOf(transform)].flatMap(([key, value]) =>
    key === 'as' || key === 'fields' ? [value].flat() : [],
  )
  const ends = transform.bin || transform.timeUnit || transform.stack ? [`${String(transform.as)}_end`] : []
  const defaults = Object.entries(DEFAULT_NAMES).flatMap(([key, usual]) =>
    key in transform && !transform.as ? usual : [],
  )
  return [...names.map(String), ...ends, ...defaults]
}

/** Each definition in a view that names a field, with its channel and path. */
function definitionsIn(view: Spec, path: string): [Spec, string, string][] {
  const { facet } = view
  const channels: [string, unknown, string][] = [
    ['facet', facet, pathTo(path, 'facet')],
    ...['encoding', 'facet'].flatMap((key) =>
      Object.entries(recordIn(view[key])).map(([channel, value]): [string, unknown, string] => [
        channel,
        value,
        pathTo(pathTo(path, key), channel),
      ]),
    ),
  ]
  return channels.flatMap(([channel, value, at]) =>
    [value, recordIn(value).condition]
      .flat()
      .flatMap((one): [Spec, string, string][] =>
        isRecord(one) && typeof one.field === 'string' ? [[one, channel, at]] : [],
      ),
  )
}

/**
 * Gives each view its rows, checks its fields against them, and fills in the types that it leaves out.
 * It changes the spec.
 */
export function bindData(spec: Spec, feed: string | undefined): Binding {
  const binding: Binding = { rows: 0, isWaiting: false, labels: [] }
  const datasets = recordIn(spec.datasets)
  let fed: Source | undefined

  function sourceFor(view: Spec): Source | undefined {
    const { name, format, values = datasets[String(name)], ...generators } = recordIn(view.data)
    const { type, property } = recordIn(format)
    if (['sequence', 'graticule', 'sphere'].some((key) => key in generators)) return undefined
    if (isRecord(values) || property || type === 'topojson') return undefined
    let source: Source
    if (Array.isArray(view.data)) source = inlineSource(view.data)
    else if (Array.isArray(values)) source = inlineSource(values)
    else if (typeof values === 'string') source = tableSource(values)
    else {
      source = fed ??= tableSource(feed ?? '')
      binding.isWaiting ||= source.fields.length === 0
    }
    view.data = { values: source.rows, ...(Array.isArray(values) && { format, name }) }
    binding.rows = Math.max(binding.rows, source.rows.length)
    // If the spec has `format.parse`, it has typed its own values, so nothing is inferred.
    return source.fields.length > 0 && !recordIn(format).parse ? source : undefined
  }

  function visit(view: Spec, path: string, outer: Scope): void {
    const inside = viewsIn(view, path)
    const isFed = !outer.hasData && lacksData(view, outer.encoding)
    // A mark of constants, such as a rule at a threshold, is drawn once.
    if (!outer.hasData && !isFed && inside.length === 0) view.data ??= { values: [{}] }
    const scope =
      (view.data ?? undefined) !== undefined || isFed
        ? { source: sourceFor(view), hasData: true, made: [] }
        : outer
    const transforms = listIn(view.transform).map(recordIn)
    const own: Scope = {
      hasData: scope.hasData,
      source: transforms.some((transform) => 'pivot' in transform) ? undefined : scope.source,
      made: [...scope.made, ...transforms.flatMap(madeBy)],
      encoding: { ...outer.encoding, ...recordIn(view.encoding) },
    }
    // The layers may make the fields of an encoding that they share, or bring their own data.
    const layers = listIn(view.layer).map(recordIn)
    const source = layers.length > 0 && layers.every(({ data }) => data) ? undefined : own.source
    const made = [
      ...own.made,
      ...layers.flatMap(({ transform }) => listIn(transform).map(recordIn).flatMap(madeBy)),
    ]
    for (const [definition, channel, at] of definitionsIn(view, path)) {
      const field = source && fieldOf(definition, source, made, at)
      if (!source || field === undefined) continue
      const mark = markOf(layers[0] ?? view)
      const inherited = recordIn(outer.encoding[channel]).type
      const across = recordIn(own.encoding[channel === 'x' ? 'y' : 'x'])
      const isDiscrete = settleField(definition, {
        source,
        field,
        channel,
        path: at,
        mark,
        inherited,
        across,
      })
      if (isDiscrete && channel === 'x')
        binding.labels = [...new Set(source.rows.map((row) => String(row[field])))]
    }
    for (const [child, at] of inside) visit(child, at, own)
  }

  visit(spec, '', { hasData: false, made: [], encoding: {} })
  return binding
}

/** Whether some mark in a view needs rows that the view does not supply. `around` is the inherited encoding. */
function lacksData(view: Spec, around: Spec): boolean {
  if (view.data !== undefined) return false
  const encoding = { ...around, ...recordIn(view.encoding) }
  const inside = viewsIn(view)
  if (inside.length > 0)
    return view.facet !== undefined || inside.some(([child]) => lacksData(child, encoding))
  return [...propertiesOf(encoding)].some(([key]) => key === 'field' || key === 'aggregate')
}
