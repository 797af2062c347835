import { Mat, type VecLike } from 'tldraw'
import type { Rect } from '../../canvas/geometry.ts'
import type { Cascade, Style } from './cascade.ts'
import { numbersIn, type PageElement } from './element.ts'
import { pointsAlong } from './path.ts'
import { boxOf, type LabelRun, runsOf } from './runs.ts'

const numberOf = (element: PageElement, name: string): number =>
  parseFloat(element.getAttribute(name) ?? '') || 0

export function rectOf(element: PageElement): Rect {
  const [x, y, w, h] = ['x', 'y', 'width', 'height'].map((name) => numberOf(element, name))
  return { x: x!, y: y!, w: w!, h: h! }
}

const cornersOf = ({ x, y, w, h }: Rect): VecLike[] => [
  { x, y },
  { x: x + w, y },
  { x, y: y + h },
  { x: x + w, y: y + h },
]

function around(points: VecLike[]): Rect | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const { x, y } of points) {
    left = Math.min(left, x)
    top = Math.min(top, y)
    right = Math.max(right, x)
    bottom = Math.max(bottom, y)
  }
  return points.length > 0 ? { x: left, y: top, w: right - left, h: bottom - top } : undefined
}

function matrixOf(element: PageElement): Mat {
  const matrix = Mat.Identity()
  for (const [, name, list] of (element.getAttribute('transform') ?? '').matchAll(/(\w+)\s*\(([^)]*)\)/g)) {
    const [a = 0, b, c = 0, d = 0, e = 0, f = 0] = numbersIn(list!)
    if (name === 'translate') matrix.translate(a, b ?? 0)
    if (name === 'scale') matrix.scale(a, b ?? a)
    if (name === 'rotate') matrix.rotate((a * Math.PI) / 180, b ?? 0, c)
    if (name === 'matrix') matrix.multiply({ a, b: b ?? 0, c, d, e, f })
  }
  return matrix
}

/** The runs of a `text`, or of one `tspan` in it. */
export function runsIn(element: PageElement, cascade: Cascade): LabelRun[] {
  let text = element
  while (text.localName === 'tspan' && text.parentElement) text = text.parentElement
  const isWithin = (owner: PageElement | null): boolean =>
    owner !== null && (owner === element || isWithin(owner.parentElement))
  return runsOf(text, cascade.styleOf(text), cascade).filter(({ owner }) => isWithin(owner))
}

function pointsOf(element: PageElement, style: Style, cascade: Cascade): VecLike[] {
  const number = (name: string): number => numberOf(element, name)
  if (style.display === 'none') return []
  switch (element.localName) {
    case 'svg':
      if (element.parentElement?.closest('svg')) return cornersOf(rectOf(element))
    // falls through
    case 'g':
    case 'a':
    case 'switch':
      return element.children
        .slice(0, element.localName === 'switch' ? 1 : undefined)
        .flatMap((child) => cornersInParent(child, cascade.styleOf(child, style), cascade))
    case 'text':
      return runsOf(element, style, cascade).flatMap((run) => cornersOf(boxOf(run)))
    case 'tspan':
      return runsIn(element, cascade).flatMap((run) => cornersOf(boxOf(run)))
    case 'rect':
    case 'image':
    case 'use':
    case 'foreignObject':
      return number('width') > 0 && number('height') > 0 ? cornersOf(rectOf(element)) : []
    case 'circle':
    case 'ellipse': {
      const [rx, ry] = [number('r') || number('rx'), number('r') || number('ry')]
      return cornersOf({ x: number('cx') - rx, y: number('cy') - ry, w: 2 * rx, h: 2 * ry })
    }
    case 'line':
      return [1, 2].map((end) => ({ x: number(`x${end}`), y: number(`y${end}`) }))
    case 'polygon':
    case 'polyline':
      return pointsAlong(`M${element.getAttribute('points') ?? ''}`)
    case 'path':
      return pointsAlong(element.getAttribute('d') ?? '')
    default:
      return []
  }
}

function cornersInParent(element: PageElement, style: Style, cascade: Cascade): VecLike[] {
  const box = around(pointsOf(element, style, cascade))
  return box ? matrixOf(element).applyToPoints(cornersOf(box)) : []
}

/** An element's bounds without its stroke, in its own space or in its parent's. */
export const boundsOf = (element: PageElement, cascade: Cascade, space: 'own' | 'parent'): Rect =>
  around((space === 'own' ? pointsOf : cornersInParent)(element, cascade.styleOf(element), cascade)) ?? {
    ...{ x: 0, y: 0, w: 0, h: 0 },
  }
