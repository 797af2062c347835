import { toRichText } from '@tldraw/tlschema'
import { DomUtils } from 'htmlparser2'
import { renderToStaticMarkup } from 'react-dom/server.edge'
import { glyphsPicture } from '../../canvas/render/glyphs.tsx'
import { itemise } from '../../canvas/text/itemise.ts'
import { setText } from '../../canvas/text/set-text.ts'
import { attributesOf, escaped, type XmlElement } from './xml.ts'

/** resvg cannot mix fonts within a text, so a text that needs a fallback font is drawn as paths. */

const PLAIN = { family: 'sans', bold: false, italic: false } as const
/** The font size that paths are made at. They are scaled to `1em`, so that the image's own styles decide their size. */
const EM = 100

interface Place {
  x: number
  y: number
  /** Below `y`, in ems. */
  drop?: number
  anchor?: string
}

const needsFallback = (text: string): boolean => itemise(text, PLAIN).some(({ source }) => source !== 'own')

function pathsOf(text: string, { x, y, drop = 0, anchor }: Place): string {
  const [line] = setText(toRichText(text), { family: 'sans', fontSize: EM, lineHeight: 1 }).lines
  const start = -line!.width * (anchor === 'middle' ? 0.5 : anchor === 'end' ? 1 : 0)
  return renderToStaticMarkup(
    <svg x={x} y={y} width="1em" height="1em" viewBox={`0 0 ${EM} ${EM}`} overflow="visible">
      {line!.pieces.map((piece, i) => (
        <g key={i} transform={`translate(${start + piece.x} ${drop * EM})`}>
          {glyphsPicture(piece, EM)}
        </g>
      ))}
    </svg>,
  )
}

/** One line of text, in the style of the element that it is put in. */
export const lineOf = (text: string, place: Place): string =>
  needsFallback(text)
    ? pathsOf(text, place)
    : `<text ${attributesOf({ x: place.x, y: place.y, 'text-anchor': place.anchor })}>${escaped(text)}</text>`

function inherited(element: XmlElement, name: string): string | undefined {
  const { attribs, parent } = element
  const own = new RegExp(`${name}\\s*:\\s*([\\w-]+)`).exec(attribs.style ?? '')?.[1] ?? attribs[name]
  return own ?? (parent && DomUtils.isTag(parent) ? inherited(parent, name) : undefined)
}

/** A `text` element as paths, with a line for each span that has a place. Undefined if resvg can draw it. */
export function textAsPaths(element: XmlElement): string | undefined {
  if (!needsFallback(DomUtils.textContent(element))) return undefined
  const isCentred = /central|middle/.test(inherited(element, 'dominant-baseline') ?? '')
  const lines: (Required<Place> & { text: string })[] = []
  for (const node of [element, ...element.children]) {
    const { x, y, dy = '' } = DomUtils.isTag(node) ? node.attribs : {}
    if (DomUtils.isTag(node) && (node === element || x || y || dy)) {
      const last = lines.at(-1) ?? { x: 0, y: 0, drop: 0 }
      const [pixels, ems] = dy.endsWith('em') ? [0, parseFloat(dy)] : [parseFloat(dy) || 0, 0]
      lines.push({
        x: x ? parseFloat(x) : last.x,
        y: (y ? parseFloat(y) : last.y) + pixels,
        drop: (y || node === element ? (isCentred ? 0.35 : 0) : last.drop) + ems,
        anchor: inherited(node, 'text-anchor') ?? 'start',
        text: '',
      })
    }
    if (node !== element) lines.at(-1)!.text += DomUtils.textContent(node)
  }
  const paths = lines.map(({ text, ...place }) => pathsOf(text.replace(/\s+/g, ' ').trim(), place))
  return `<g ${attributesOf(element.attribs)}>${paths.join('')}</g>`
}
