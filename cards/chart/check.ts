import { parseExpression } from 'vega'
import { LIMITS } from '../../protocol/limits.ts'
import { didYouMean, quote } from '../../protocol/wording.ts'
import { within } from './meter.ts'
import { fault, listIn, markOf, pathTo, propertiesOf, recordIn, type Spec, viewsIn } from './spec.ts'

const words = (list: string): string[] => list.split(' ')

const MARKS = words(
  'arc area bar boxplot circle errorband errorbar geoshape line point rect rule square text tick trail',
)
const TYPES = words('quantitative temporal ordinal nominal geojson')
const CHANNELS = words(
  'x y x2 y2 xOffset yOffset xError xError2 yError yError2 color fill stroke opacity fillOpacity strokeOpacity ' +
    'strokeWidth strokeDash size shape angle theta theta2 radius radius2 latitude longitude latitude2 longitude2 ' +
    'text tooltip description detail key order row column facet time',
)
const EXPRESSIONS = words('calculate filter test expr labelExpr')
const ADVICE: Record<string, string> = {
  pie: ' A pie is "arc", with the channels theta and color.',
  scatter: ' A scatter plot is "point".',
  heatmap: ' A heat map is "rect".',
  histogram: ' A histogram is "bar", with "bin": true.',
}

function checkChoice(value: unknown, choices: string[], noun: string, path: string): void {
  const word = String(value)
  if (typeof value === 'string' && choices.includes(value)) return
  const advice = Object.hasOwn(ADVICE, word) ? ADVICE[word] : didYouMean(word, choices)
  throw fault(path, `${quote(word, 40)} is not a ${noun}.${advice} The choices are ${choices.join(', ')}.`)
}

function checkExpression(expression: string, path: string): void {
  within(expression.length, LIMITS.textLength, `${path}: the expression has # characters`)
  try {
    parseExpression(expression)
  } catch (error) {
    throw fault(path, `${quote(expression, 60)} is not an expression: ${(error as Error).message}.`)
  }
}

/** Checks what Vega-Lite would answer with a TypeError, or by silently leaving a part out. */
function checkView(view: Spec, path: string): void {
  const inside = viewsIn(view, path)
  if (inside.length === 0) {
    const at = pathTo(path, 'mark')
    if (view.marks)
      throw fault(pathTo(path, 'marks'), 'this is a Vega spec. A chart takes Vega-Lite, which has "mark".')
    if (!markOf(view)) throw fault(at, `missing. The choices are ${MARKS.join(', ')}.`)
    if (markOf(view) === 'image') throw fault(at, 'a chart fetches nothing, so it has no image marks.')
    checkChoice(markOf(view), MARKS, 'mark', at)
  }
  for (const [channel, definition] of Object.entries(recordIn(view.encoding))) {
    const at = pathTo(pathTo(path, 'encoding'), channel)
    checkChoice(channel, CHANNELS, 'channel', at)
    if (typeof definition !== 'object')
      throw fault(at, `a channel is an object, such as {"field": ${quote(String(definition), 40)}}.`)
    const { type } = recordIn(definition)
    if (type !== undefined && !/^[QTON]$/i.test(String(type)))
      checkChoice(type, TYPES, 'type', pathTo(at, 'type'))
  }
  for (const [child, at] of inside) checkView(child, at)
}

/** The views that a spec asks for whatever its data is. Facets are counted as they are made. */
function countViews(view: Spec): number {
  const lists = Array.isArray(view.repeat) ? [view.repeat] : Object.values(recordIn(view.repeat))
  const inside = viewsIn(view).reduce((sum, [child]) => sum + countViews(child), 0)
  return lists.reduce((product: number, list) => product * Math.max(1, listIn(list).length), inside || 1)
}

/** Checks all that can be checked without running the spec. */
export function checkSpec(spec: Spec): void {
  for (const [key, value, path] of propertiesOf(spec)) {
    if (key === 'url')
      throw fault(
        path,
        'a chart fetches nothing. Put the rows in data.values, or leave data out and draw an arrow from a table.',
      )
    if (EXPRESSIONS.includes(key) && typeof value === 'string') checkExpression(value, path)
    if (key === 'href') throw fault(path, 'a chart is a picture, and has no links.')
  }
  checkView(spec, '')
  within(countViews(spec), LIMITS.chartViews, 'the spec has # views')
}
