import { LIMITS } from '../../../protocol/limits.ts'
import type { Point, Rect } from '../../../shapes/geometry.ts'
import type { TextRun } from '../../../shapes/rich-text.ts'
import { linesOfHtml } from '../../mermaid/label.ts'
import { type Item, plainLabel } from '../foreign-drawing.ts'
import { childrenOf, type XmlElement } from './unpack.ts'

/** draw.io's cells, as a tree with each one's place on the page. */

export interface Cell {
  id: string
  kind: 'vertex' | 'edge' | 'layer'
  /** A name with no value, such as `ellipse`, is its `shape`, unless it has one. */
  style: Record<string, string | undefined>
  label: TextRun[][]
  /** The size that most of an HTML label gives itself. */
  fontSize?: number
  link?: string
  source?: string
  target?: string
  parent?: Cell
  children: Cell[]
  /** Of a label on an edge, `x` is its place along that, from -1 to 1. */
  bounds: Rect
  /** Of an edge: its loose ends, and the points that it goes by. */
  ends: [Point | undefined, Point | undefined]
  waypoints: Point[]
}

export const numberOf = (text: string | undefined, usual = 0): number =>
  Number.isFinite(parseFloat(text ?? '')) ? parseFloat(text!) : usual

function styleOf(text = ''): Cell['style'] {
  const entries = text
    .replaceAll(';base64,', ',')
    .split(';')
    .filter(Boolean)
    .map((entry) => entry.split(/=(.*)/s, 2))
  const names = entries.filter(({ length }) => length === 1).map(([name]) => name)
  return Object.assign(
    Object.create(null),
    { shape: names.at(-1), base: names[0] },
    Object.fromEntries(entries.filter(({ length }) => length > 1)),
  ) as Cell['style']
}

/** Bits of `fontStyle`. */
const MARKS = { bold: 1, italic: 2, underline: 4, strike: 8 }

function labelOf(value: string, { html, whiteSpace, fontStyle, noLabel }: Cell['style']): TextRun[][] {
  if (noLabel === '1') return []
  const lines =
    html === '1' || whiteSpace === 'wrap'
      ? linesOfHtml(value.replace(/<\/t[dh]>/gi, ' $&').replace(/&nbsp;|\u00a0/g, ' '), new Set())
      : plainLabel(value)
  const own = Object.entries(MARKS).flatMap(([mark, bit]) => (numberOf(fontStyle) & bit ? mark : []))
  return lines.flat().length === 0
    ? []
    : lines.map((runs) => runs.map(({ text, marks }) => ({ text, marks: [...new Set([...marks, ...own])] })))
}

/** A cell may be wrapped in an object, whose attributes fill the `%name%` of its own label and of those within it. */
function valueOf(element: XmlElement, ancestors: XmlElement[], page: string): string {
  const { label, value, placeholders } = element.attribs
  const lookUp = (written: string, name: string): string =>
    [element, ...ancestors].find(({ attribs }) => Object.hasOwn(attribs, name))?.attribs[name] ??
    (name === 'page' ? page : written)
  const text = label ?? value ?? ''
  // Cut first, so that a label of many placeholders cannot grow without bound.
  return placeholders === '1'
    ? text
        .slice(0, LIMITS.textLength)
        .replace(/%([^%\s"'=;{}<>]{1,100})%/g, (...match) => lookUp(match[0], match[1]).slice(0, 2000))
    : text
}

/** The visible cells, each after its parent. `hidden` counts the others. */
export function cellsIn(model: XmlElement | undefined, page: string): { cells: Cell[]; hidden: number } {
  const elements = childrenOf(childrenOf(model, 'root')[0])
  const innerOf = (element: XmlElement): XmlElement => childrenOf(element, 'mxCell')[0] ?? element
  const ids = new Set(elements.map(({ attribs }) => attribs.id))
  const byParent = Map.groupBy(elements, (element) =>
    ids.has(innerOf(element).attribs.parent) ? innerOf(element).attribs.parent : undefined,
  )
  const cells: Cell[] = []
  const seen = new Set<XmlElement>()

  function visit(element: XmlElement, parent: Cell | undefined, ancestors: XmlElement[]): void {
    const { attribs } = innerOf(element)
    if (attribs.visible === '0' || seen.has(element) || ancestors.length > 2 * LIMITS.nesting) return
    seen.add(element)
    const geometry = childrenOf(innerOf(element), 'mxGeometry')[0]
    const kind = attribs.edge === '1' ? 'edge' : attribs.vertex === '1' ? 'vertex' : 'layer'
    const origin = parent?.kind === 'vertex' ? parent.bounds : { x: 0, y: 0, w: 0, h: 0 }
    const pointOf = (point: XmlElement | undefined, from: Point = origin): Point | undefined =>
      point && { x: from.x + numberOf(point.attribs.x), y: from.y + numberOf(point.attribs.y) }
    const named = (as: string): XmlElement | undefined =>
      childrenOf(geometry).find((child) => child.attribs.as === as)
    const own = pointOf(geometry, { x: 0, y: 0 }) ?? { x: 0, y: 0 }
    // A port is placed by shares of its parent's size.
    const share = { x: origin.x + own.x * origin.w, y: origin.y + own.y * origin.h }
    const corner =
      kind === 'edge' || parent?.kind === 'edge'
        ? own
        : geometry?.attribs.relative === '1'
          ? (pointOf(named('offset'), share) ?? share)
          : { x: origin.x + own.x, y: origin.y + own.y }
    const style = styleOf(attribs.style)
    const value = valueOf(element, ancestors, page)
    const cell: Cell = {
      ...{
        id: element.attribs.id ?? `cell ${cells.length}`,
        kind,
        style,
        parent,
        children: [],
        source: attribs.source,
        target: attribs.target,
      },
      label: labelOf(value, style),
      fontSize: numberOf(/font-size: ?([\d.]+)px/.exec(value)?.[1]) || undefined,
      link: element.attribs.link ?? /<a [^>]*href="([^"]*)"/.exec(value)?.[1]?.replaceAll('&amp;', '&'),
      bounds: {
        ...corner,
        w: Math.abs(numberOf(geometry?.attribs.width)),
        h: Math.abs(numberOf(geometry?.attribs.height)),
      },
      ends: [pointOf(named('sourcePoint')), pointOf(named('targetPoint'))],
      waypoints: childrenOf(named('points'))
        .slice(0, LIMITS.points)
        .map((point) => pointOf(point)!),
    }
    cells.push(cell)
    parent?.children.push(cell)
    // A table's rows are part of it, even when it is folded.
    if (attribs.collapsed === '1' && !style.childLayout) return
    for (const child of (element.attribs.id !== undefined && byParent.get(element.attribs.id)) || [])
      visit(child, cell, [element, ...ancestors])
  }
  for (const root of byParent.get(undefined) ?? []) visit(root, undefined, [])
  return { cells, hidden: elements.length - cells.length }
}

/** `default` follows the theme, and `light-dark(a, b)` has a colour for each. */
export function colorIn({ style }: Cell, key: string, usual: string | undefined): string | undefined {
  const color = style[key]?.replace(/^light-dark\(((?:[^,(]|\([^)]*\))*),.*/, '$1')
  return color === 'none'
    ? undefined
    : !color || ['default', 'inherit', 'swimlane'].includes(color)
      ? usual
      : color
}

/** What shapes and edges have alike. */
export function styleIn(
  cell: Cell,
  usualSize: number,
): Pick<Item, 'id' | 'label' | 'link' | 'fontSize' | 'font' | 'stroke' | 'ink' | 'dash' | 'opacity'> {
  const { id, label, link, style } = cell
  return {
    ...{
      id,
      label,
      link,
      fontSize: cell.fontSize ?? numberOf(style.fontSize, usualSize),
      opacity: numberOf(style.opacity, 100) / 100,
    },
    font: /courier|mono|consol/i.test(style.fontFamily ?? '')
      ? 'mono'
      : /times|georgia/i.test(style.fontFamily ?? '')
        ? 'serif'
        : style.sketch === '1'
          ? 'draw'
          : undefined,
    ...{ stroke: colorIn(cell, 'strokeColor', 'black'), ink: colorIn(cell, 'fontColor', 'black') },
    dash:
      style.dashed === '1'
        ? numberOf(style.dashPattern, 3) <= 1
          ? 'dotted'
          : 'dashed'
        : style.sketch === '1'
          ? 'draw'
          : undefined,
  }
}
