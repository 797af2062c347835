import { DomUtils, parseDocument } from 'htmlparser2'
import { createElement, type ReactNode } from 'react'
import type { CardBlock } from '../../cards/blocks.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { PieceOfLine } from '../render/label.tsx'
import { setText } from '../text/set-text.ts'
import type { Ink } from './set-spans.tsx'

type XmlNode = ReturnType<typeof parseDocument>['children'][number]
type XmlElement = XmlNode & { name: string; attribs: Record<string, string>; children: XmlNode[] }

/** An allow-list of SVG elements. None of them can run code, link or fetch. */
const ELEMENTS = new Set(
  'svg g marker path rect line circle ellipse polygon polyline defs clipPath linearGradient radialGradient stop pattern'.split(
    ' ',
  ),
)
const ATTRIBUTES =
  /^(id|d|[cfr]?[xy][12]?|f?r|width|height|points|transform|viewBox|offset|opacity|display|clip-path|orient|ref[XY]|marker(-start|-mid|-end|Width|Height|Units)|(gradient|pattern)\w+|(fill|stroke|stop)(-[a-z]+)?)$/

const camel = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())

/** Embeds a chart's or diagram's SVG in a picture. Its text is typeset again, with the board's fonts and fallbacks. */
export function inlineSvg({ markup, w, h }: CardBlock & { type: 'svg' }, ink: Ink): ReactNode {
  const scope = `s${fingerprint(markup)}-`
  const propsOf = ({ attribs }: XmlElement): Record<string, string> =>
    Object.fromEntries(
      Object.entries(attribs).flatMap(([name, value]) => {
        const isForeign = /url\(|\\/i.test(value) && !/^url\(#[\w-]+\)$/.test(value)
        if (!ATTRIBUTES.test(name) || isForeign) return []
        return [[camel(name), name === 'id' ? scope + value : value.replace('url(#', `url(#${scope}`)]]
      }),
    )
  const convert = (node: XmlNode, key: number): ReactNode => {
    if (!DomUtils.isTag(node)) return null
    if (node.name === 'text') return createElement('g', { ...propsOf(node), key }, wordsOf(node, ink))
    if (node.name === 'a') return node.children.map(convert)
    return ELEMENTS.has(node.name)
      ? createElement(node.name, { ...propsOf(node), key }, node.children.map(convert))
      : null
  }
  const root = parseDocument(markup, { xmlMode: true }).children.find(DomUtils.isTag)
  return (
    <svg width={w} height={h} viewBox={root?.attribs.viewBox} strokeLinecap="butt">
      {root?.children.map(convert)}
    </svg>
  )
}

function wordsOf(element: XmlElement, { glyphBudget }: Ink): ReactNode {
  const { attribs, children } = element
  const fontSize = parseFloat(attribs['font-size'] ?? '') || 12
  const marks = [
    ...(/bold|[6-9]00/.test(attribs['font-weight'] ?? '') ? [{ type: 'bold' }] : []),
    ...(attribs['font-style'] === 'italic' ? [{ type: 'italic' }] : []),
  ]
  const spans = children.filter(DomUtils.isTag)
  let baseline = parseFloat(attribs.y ?? '') || 0
  return (spans.length > 0 ? spans : [element]).flatMap((span, i) => {
    baseline += parseFloat(span.attribs.dy ?? '') || 0
    const content = [{ type: 'text', text: DomUtils.textContent(span).slice(0, 500), marks }]
    const [line] = setText(
      { type: 'doc', content: [{ type: 'paragraph', content }] },
      { family: 'sans', fontSize, lineHeight: 1 },
    ).lines
    const start =
      (parseFloat(attribs.x ?? '') || 0) -
      line!.width * ({ middle: 0.5, end: 1 }[attribs['text-anchor'] ?? ''] ?? 0)
    return line!.pieces.map((piece, j) => (
      <PieceOfLine key={`${i}.${j}`} {...{ piece, glyphBudget, baseline }} line={line!} x={start + piece.x} />
    ))
  })
}
