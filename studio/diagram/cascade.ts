import { color, type RGBColor } from 'd3-color'
import type { PageElement } from './element.ts'

/** Works out an element's style from its attributes, the diagram's style sheets and its ancestors. */

export type Style = Record<string, string>

interface Declaration {
  name: string
  value: string
  isImportant: boolean
}

interface Rule {
  selector: string
  /** Specificity, then order. */
  rank: number
  declarations: Declaration[]
  /** Cached matches by `lineageOf`, for a selector that depends only on tags and classes. */
  known?: Map<string, boolean>
}

export const COLORS = ['fill', 'stroke', 'stop-color', 'color']
export const TYPE_PROPERTIES =
  /^(font-(size|weight|style)|text-anchor|(dominant|alignment)-baseline|white-space|display)$/
export const ALL_PROPERTIES =
  /^(font-(size|weight|style)|text-anchor|(dominant|alignment)-baseline|white-space|display|visibility|color|opacity|filter|transform|clip-path|r[xy]?|marker-(start|mid|end)|(fill|stroke|stop)(-[a-z]+)?)$/
const NOT_INHERITED = /^(display|opacity|filter|transform|clip-path|r[xy]?|stop-.*|alignment-baseline)$/
const ROOT_SIZE = 16
const PIXELS: Record<string, number> = { '': 1, px: 1, pt: 4 / 3, rem: ROOT_SIZE }
const EMS: Record<string, number> = { em: 1, ex: 0.52, '%': 0.01 }

/** In pixels, or NaN. */
export function lengthOf(text: string | null | undefined, fontSize: number): number {
  const [, number, unit = ''] = /^\s*([-+]?[\d.]+(?:e[-+]?\d+)?)([a-z%]*)\s*$/.exec(text ?? '') ?? []
  return Number(number) * (PIXELS[unit] ?? fontSize * (EMS[unit] ?? NaN))
}

export const fontSizeOf = (style: Style): number => Number(style['font-size'] ?? ROOT_SIZE)

/** d3 reads no fractions in `rgb()`, which Mermaid's themes have. */
export const rgbOf = (text: string): RGBColor | undefined =>
  color(
    text.replace(/(?<=^rgba?\()[^,]+,[^,]+,[^,)]+/, (channels) =>
      channels.replace(/[\d.]+/g, (channel) => String(Math.round(Number(channel)))),
    ),
  )?.rgb()

/** A browser ignores a value that it cannot parse, and Mermaid's themes have many. */
function isValid({ name, value }: Declaration): boolean {
  if (COLORS.includes(name)) return /^(none|currentcolor|inherit|url\(.*)$/i.test(value) || !!rgbOf(value)
  if (name === 'font-size') return lengthOf(value, 1) > 0
  return !/^$|undefined|NaN|null|var\(/.test(value)
}

const declarationsIn = (text: string, properties: RegExp): Declaration[] =>
  [...text.matchAll(/([\w-]+)\s*:([^;!]*)(!\s*important)?/g)]
    .map(([, name, value, important]) => ({ name: name!, value: value!.trim(), isImportant: !!important }))
    .filter((declaration) => properties.test(declaration.name) && isValid(declaration))

function specificityOf(selector: string): number {
  const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0
  return count(/#/g) * 10_000 + count(/[.[:]/g) * 100 + count(/(^|[\s>+~])[a-z]/gi)
}

const lineageOf = (element: PageElement | null): string =>
  element ? `${lineageOf(element.parentElement)}>${element.localName}.${element.getAttribute('class')}` : ''

export class Cascade {
  /** Rules indexed by the class or tag of their subject, since matching a selector is slow. */
  private readonly rules = new Map<string, Rule[]>()

  constructor(
    css: string,
    private readonly properties: RegExp,
  ) {
    const flat = css.replace(/\/\*[^]*?\*\//g, '').replace(/@[^{}]*\{([^{}]*\{[^{}]*\})*[^{}]*\}/g, '')
    for (const [order, [, selectors, body]] of [...flat.matchAll(/([^{}]+)\{([^{}]*)\}/g)].entries()) {
      const declarations = declarationsIn(body!, properties)
      if (declarations.length === 0) continue
      for (const selector of selectors!.split(',').map((each) => each.trim())) {
        if (/::|:(hover|focus|active|root)/.test(selector)) continue
        const subject = selector
          .replace(/\[.*?\]|\(.*?\)/g, '')
          .split(/[\s>+~]/)
          .at(-1)!
        const key = /\.[\w-]+/.exec(subject)?.[0] ?? /^\w*/.exec(subject)![0]
        const known = /^(#[\w-]+)?[\w\s.>*-]*$/.test(selector) ? new Map<string, boolean>() : undefined
        const rule = { selector, rank: specificityOf(selector) * 10_000 + order, declarations, known }
        this.rules.set(key, [...(this.rules.get(key) ?? []), rule])
      }
    }
  }

  styleOf(element: PageElement, parent: Style = this.styleAbove(element)): Style {
    const style = Object.fromEntries(Object.entries(parent).filter(([name]) => !NOT_INHERITED.test(name)))
    for (const { name, value } of this.declarationsOf(element)) {
      if (name === 'font-size') style[name] = String(lengthOf(value, fontSizeOf(parent)))
      else if (value !== 'inherit') style[name] = value
      else if (parent[name]) style[name] = parent[name]
      else delete style[name]
    }
    return style
  }

  private styleAbove({ parentElement }: PageElement): Style {
    return parentElement ? this.styleOf(parentElement) : {}
  }

  /** In cascade order, the lowest priority first. */
  private declarationsOf(element: PageElement): Declaration[] {
    const classes = element.getAttribute('class')?.match(/\S+/g) ?? []
    const lineage = lineageOf(element)
    const applies = ({ selector, known }: Rule): boolean => {
      const isMatch = known?.get(lineage) ?? element.matches(selector)
      known?.set(lineage, isMatch)
      return isMatch
    }
    const presented = element
      .getAttributeNames()
      .filter((name) => this.properties.test(name))
      .map((name) => ({ name, value: String(element.getAttribute(name)).trim(), isImportant: false }))
      .filter(isValid)
    const matched = ['', element.localName, ...classes.map((name) => `.${name}`)]
      .flatMap((key) => this.rules.get(key) ?? [])
      .filter(applies)
      .toSorted((a, b) => a.rank - b.rank)
      .flatMap(({ declarations }) => declarations)
    const inline = declarationsIn(element.getAttribute('style') ?? '', this.properties)
    return [...presented, ...matched, ...inline].toSorted((a, b) => +a.isImportant - +b.isImportant)
  }
}

export const sheetsOf = (root: PageElement): string =>
  root
    .querySelectorAll('style')
    .map(({ textContent }) => textContent)
    .join('')
