import { Mat } from 'tldraw'
import { outlineOf, type Point, type Rect, union } from '../../shapes/geometry.ts'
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

function pointsOf(element: PageElement, style: Style, cascade: Cascade): Point[] {
  const number = (name: string): number => numberOf(element, name)
  if (style.display === 'none') return []
  switch (element.localName) {
    case 'svg':
      if (element.parentElement?.closest('svg')) return outlineOf(rectOf(element))
    // falls through
    case 'g':
    case 'a':
    case 'switch':
      return element.children
        .slice(0, element.localName === 'switch' ? 1 : undefined)
        .flatMap((child) => cornersInParent(child, cascade.styleOf(child, style), cascade))
    case 'text':
      return runsOf(element, style, cascade).flatMap((run) => outlineOf(boxOf(run)))
    case 'tspan':
      return runsIn(element, cascade).flatMap((run) => outlineOf(boxOf(run)))
    case 'rect':
    case 'image':
    case 'use':
    case 'foreignObject':
      return number('width') > 0 && number('height') > 0 ? outlineOf(rectOf(element)) : []
    case 'circle':
    case 'ellipse': {
      const [rx, ry] = [number('r') || number('rx'), number('r') || number('ry')]
      return outlineOf({ x: number('cx') - rx, y: number('cy') - ry, w: 2 * rx, h: 2 * ry })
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

function cornersInParent(element: PageElement, style: Style, cascade: Cascade): Point[] {
  const points = pointsOf(element, style, cascade)
  return points.length > 0 ? matrixOf(element).applyToPoints(outlineOf(union(points))) : []
}

/** An element's bounds without its stroke, in its own space or in its parent's. */
export function boundsOf(element: PageElement, cascade: Cascade, space: 'own' | 'parent'): Rect {
  const points = (space === 'own' ? pointsOf : cornersInParent)(element, cascade.styleOf(element), cascade)
  return points.length > 0 ? union(points) : { x: 0, y: 0, w: 0, h: 0 }
}
