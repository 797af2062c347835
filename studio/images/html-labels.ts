import { toRichText } from '@tldraw/tlschema'
import { DomUtils } from 'htmlparser2'
import { setText } from '../../canvas/text/set-text.ts'
import { lineOf } from './svg-text.tsx'
import { attributesOf, nameOf, type XmlElement, type XmlNode } from './xml.ts'

const BLOCKS = /^(br|div|p|li|tr|h[1-6])$/
const MOST_CHARACTERS = 5000
const FONT_SIZE = 16
const LINE_HEIGHT = 1.2

function textOf(node: XmlNode): string {
  if (DomUtils.isText(node)) return node.data.replace(/\s+/g, ' ')
  if (!DomUtils.isTag(node) || /^(style|script)$/.test(nameOf(node))) return ''
  const inner = node.children.map(textOf).join('')
  return BLOCKS.test(nameOf(node)) ? `\n${inner}\n` : inner
}

/** The words of a `foreignObject` as SVG text, in the size, colour and alignment of its inline styles. */
export function labelOf(object: XmlElement): string {
  const words = textOf(object)
    .slice(0, MOST_CHARACTERS)
    .replace(/ *\n\s*/g, '\n')
    .trim()
  if (!words) return ''
  const elements = DomUtils.findAll(() => true, [object])
  const styles = elements.map(({ attribs }) => attribs.style ?? '').join(';')
  const styleOf = (name: string): string | undefined =>
    [...styles.matchAll(new RegExp(`(?:^|;)\\s*${name}\\s*:([^;!]+)`, 'g'))].at(-1)?.[1]!.trim()
  const [x = 0, y = 0, w, h] = ['x', 'y', 'width', 'height'].map(
    (name) => Number(object.attribs[name]?.replace('px', '')) || undefined,
  )
  const [, size, unit] = /^([\d.]+)(px|pt)$/.exec(styleOf('font-size') ?? '') ?? []
  const fontSize = Number(size) * (unit === 'pt' ? 4 / 3 : 1) || FONT_SIZE
  const wraps = w && styleOf('white-space') !== 'nowrap'
  // The box was measured for another font, which may be narrower.
  const room = wraps ? 1.1 * w : Infinity
  const lineHeight = Number(styleOf('line-height')) || LINE_HEIGHT
  const style = { family: 'sans', fontSize, lineHeight } as const
  const { lines, height } = setText(toRichText(words), style, room, false)
  const align = styleOf('text-align') ?? styleOf('justify-content') ?? ''
  const anchor = /center/.test(align) ? 'middle' : /right|end/.test(align) ? 'end' : 'start'
  const left = x + { start: 0, middle: 0.5, end: 1 }[anchor] * (w ?? 0)
  const top = y + (h && /center/.test(styleOf('align-items') ?? '') ? (h - height) / 2 : 0)
  const isBold = /bold|[6-9]00/.test(styleOf('font-weight') ?? '')
  const look = attributesOf({
    xmlns: 'http://www.w3.org/2000/svg',
    transform: object.attribs.transform,
    fill: styleOf('color') ?? 'currentColor',
    stroke: 'none',
    'font-size': size && fontSize,
    'font-weight': isBold ? 'bold' : undefined,
  })
  const texts = lines.map(({ pieces, top: drop, height: leading }) => {
    const inOrder = pieces.toSorted((a, b) => a.item.start - b.item.start)
    const baseline = top + drop + leading / 2 + 0.35 * fontSize
    return lineOf(inOrder.map(({ text }) => text).join(''), { x: left, y: baseline, anchor })
  })
  return `<g ${look}>${texts.join('')}</g>`
}
