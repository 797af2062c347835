import type { Drawn } from '../../cards/kind.ts'
import { rectOf } from './bounds.ts'
import {
  ALL_PROPERTIES,
  Cascade,
  COLORS,
  fontSizeOf,
  lengthOf,
  rgbOf,
  sheetsOf,
  type Style,
} from './cascade.ts'
import { NeedsBrowser, numbersIn, type PageElement } from './element.ts'
import { isBold, isItalic, type LabelRun, runsOf, wrappedRunsOf } from './runs.ts'

/** Rewrites Mermaid's SVG with no style sheet and no HTML, which is what canvas/cards/inline-svg.tsx can show. */

const CONTAINERS = /^(g|svg|defs|marker|clipPath|pattern|(linear|radial)Gradient)$/
const SHAPES = /^(path|rect|line|circle|ellipse|polygon|polyline|stop)$/
const UNSEEN = /^(style|title|desc|filter|symbol)$/
const PAINT = /^(fill|stroke|stop|marker)(-|$)/
const OWN = /^(opacity|transform|clip-path|r[xy]?)$/
const GEOMETRY =
  /^(id|d|[cf]?[xy][12]?|width|height|points|viewBox|offset|orient|ref[XY]|(marker|gradient|pattern)[A-Z]\w+)$/

/** In place of the bitmap that a C4 diagram has for a person, in a box of 48. */
const PERSON = 'M24 3a10 10 0 1 0 .01 0zM5 45v-6a13 13 0 0 1 13-13h12a13 13 0 0 1 13 13v6z'

const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)

const tag = (name: string, attributes: Record<string, string | number | undefined>, inner = ''): string =>
  `<${name}${Object.entries(attributes)
    .map(([key, value]) => (value === undefined ? '' : ` ${key}="${escaped(String(value))}"`))
    .join('')}>${inner}</${name}>`

/** The rasteriser reads fewer ways of writing a colour, a length or a reference than a browser does. */
function plainValue(name: string, value: string, style: Style, brightness: number): string {
  if (value.startsWith('url(')) return value.replace(/["']/g, '')
  if (name === 'transform') return value.replace(/(?<=\d)(px|deg)/g, '')
  if (name === 'stroke-width') return String(lengthOf(value, fontSizeOf(style)) || 0)
  if (!COLORS.includes(name)) return value
  const rgb = rgbOf(/^currentcolor$/i.test(value) ? (style.color ?? 'black') : value)
  if (!rgb?.opacity) return 'none'
  for (const channel of ['r', 'g', 'b'] as const) rgb[channel] *= brightness
  return rgb.formatRgb()
}

const propertiesOf = (style: Style, names: RegExp, brightness = 1): Style =>
  Object.fromEntries(
    Object.entries(style)
      .filter(([name, value]) => names.test(name) && value !== '')
      .map(([name, value]) => [name, plainValue(name, value, style, brightness)]),
  )

/** Mermaid has a span for each word. A line is set whole, so that right-to-left words keep their order. */
function textOf(runs: LabelRun[], brightness: number): string {
  const joined: (LabelRun & { look: Style })[] = []
  for (const run of runs) {
    if (run.style.visibility === 'hidden') continue
    const look = {
      ...propertiesOf(run.style, /^fill(-opacity)?$/, brightness),
      'font-size': String(fontSizeOf(run.style)),
      'font-weight': isBold(run.style) ? 'bold' : 'normal',
      'font-style': isItalic(run.style) ? 'italic' : 'normal',
    }
    const last = joined.at(-1)
    const follows = last?.y === run.y && Math.abs(last.x + last.w - run.x) < 0.01
    if (follows && JSON.stringify(last.look) === JSON.stringify(look))
      Object.assign(last, { text: last.text + run.text, w: last.w + run.w })
    else joined.push({ ...run, look })
  }
  return joined.map(({ text, x, y, look }) => tag('text', { x, y, ...look }, escaped(text))).join('')
}

export function flatten(root: PageElement, kind: string, paper: string): Drawn {
  const cascade = new Cascade(sheetsOf(root), ALL_PROPERTIES)

  function convert(element: PageElement, parent: Style, brightnessAbove: number): string {
    const name = element.localName
    if (UNSEEN.test(name)) return ''
    const style = cascade.styleOf(element, parent)
    if (style.display === 'none') return ''
    const [, amount = '1', percent] = /brightness\(([\d.]+)(%?)\)/.exec(style.filter ?? '') ?? []
    const brightness = (brightnessAbove * Number(amount)) / (percent ? 100 : 1)
    const own = propertiesOf(style, OWN)
    const inner = (children = element.children): string =>
      children.map((child) => convert(child, style, brightness)).join('')

    if (name === 'text') return tag('g', own, textOf(runsOf(element, style, cascade), brightness))
    if (name === 'foreignObject')
      return tag('g', own, textOf(wrappedRunsOf(element, rectOf(element), cascade), brightness))
    if (name === 'a') return tag('g', own, inner())
    if (name === 'switch') return tag('g', own, inner(element.children.slice(0, 1)))
    if (name === 'image' && kind === 'c4') {
      const { x, y } = rectOf(element)
      return tag('path', { d: PERSON, fill: 'white', transform: `translate(${x} ${y})` })
    }
    const geometry = Object.fromEntries(
      [...element.attributes]
        .filter(({ name }) => GEOMETRY.test(name))
        .map(({ name, value }) => [name, value]),
    )
    if (CONTAINERS.test(name)) return tag(name, { ...geometry, ...own }, inner())
    if (!SHAPES.test(name)) throw new NeedsBrowser(`It has a ${name} element`)
    if (style.visibility === 'hidden') return ''
    return tag(name, { ...geometry, ...own, ...propertiesOf(style, PAINT, brightness) })
  }

  const given = numbersIn(root.getAttribute('viewBox'))
  const [x = 0, y = 0, w = 0, h = 0] = given
  if (given.length !== 4 || !(w > 0 && h > 0)) throw new NeedsBrowser('It has no size')
  const style = cascade.styleOf(root, {})
  const body = root.children.map((child) => convert(child, style, 1)).join('')
  // A picture has other defaults than a document of its own.
  const reset = tag(
    'g',
    { fill: 'black', 'stroke-linejoin': 'miter' },
    tag('rect', { x, y, width: w, height: h, fill: paper }) + body,
  )
  return { markup: tag('svg', { viewBox: `${x} ${y} ${w} ${h}` }, reset), w, h }
}
