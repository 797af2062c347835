import { sortedBy } from '../../protocol/lists.ts'
import type { GeoType } from '../../protocol/vocabulary.ts'
import { quote } from '../../protocol/wording.ts'
import { sizeFactorsOf } from '../../shapes/geo/forms.ts'
import { iconNamesOf } from '../../shapes/icons/names.ts'
import { fitText } from '../draw/fit-text.ts'
import type { Size } from '../../shapes/geometry.ts'
import { loadedJson } from '../text/fonts.ts'
import { uniqueIds } from '../unique-ids.ts'
import type { EarlierColors, Figure, FigureArrow, Part } from './diagram.ts'
import { figureOf, huesOf } from './figure.ts'
import { labelFrom, linesOf, withMark } from './label.ts'
import { box, SMALL } from './parts.ts'

interface MindNode {
  nodeId: string
  descr: string
  type: number
  icon?: string
  children?: MindNode[]
}

export interface MindmapDb {
  getMindmap(): MindNode | null
}

/** By Mermaid's number for each node shape: default, rounded, square, circle, cloud, bang, hexagon. */
const TYPES: GeoType[] = ['oval', 'oval', 'rectangle', 'ellipse', 'cloud', 'cloud', 'hexagon']
/** In font sizes. */
const ICON_ROOM = 2.4
const GAP = { level: 72, sibling: 14, branch: 36 }

interface Branch extends Size {
  id: string
  props: Part['props']
  details: Part['details']
  children: Branch[]
  /** The height of its whole subtree. */
  extent: number
}

const extentOf = (branches: Branch[]): number =>
  branches.reduce(
    (sum, branch, i) => sum + branch.extent + (i === 0 ? 0 : gapAbove(branch, branches[i - 1]!)),
    0,
  )
const gapAbove = (a: Branch, b: Branch): number =>
  a.children.length + b.children.length > 0 ? GAP.branch : GAP.sibling

const stemOf = ({ nodeId }: MindNode): string =>
  nodeId
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .slice(0, 40)
    .trim()

/** A tree that spreads right and left from its root, with a colour for each main branch. */
export function mindmap(db: MindmapDb, earlier: EarlierColors): Figure {
  const notes = new Set<string>()
  const unique = uniqueIds()
  const measure = (node: MindNode, depth: number, color: string): Branch => {
    const icon = node.icon && iconNamesOf(loadedJson)?.find(node.icon)
    if (node.icon && !icon) notes.add(`no icon is called ${quote(node.icon, 60)}`)
    const id = unique(stemOf(node))
    const lines = linesOf(node.descr, true, notes)
    const geo = TYPES[node.type] ?? 'oval'
    const style = depth < 2 ? { ...SMALL, fontSize: 22 } : SMALL
    const { richText, ...size } = fitText(
      labelFrom(depth === 0 ? withMark(lines, 'bold') : lines).richText,
      style,
      geo,
      {},
    )
    const side = icon ? ICON_ROOM * style.fontSize : 0
    const [w, h] = [size.w + Math.ceil(side * sizeFactorsOf(geo)[0]), size.h + (icon ? 8 : 0)]
    const hues = depth === 0 ? huesOf((node.children ?? []).map(stemOf), earlier) : []
    const children = (node.children ?? []).map((child, i) => measure(child, depth + 1, hues[i] ?? color))
    const props = { geo, richText, color, size: depth < 2 ? 'm' : 's', fill: depth === 1 ? 'solid' : 'semi' }
    return { id, w, h, props, details: { icon }, children, extent: Math.max(h, extentOf(children)) }
  }

  const parts: Part[] = []
  const arrows: FigureArrow[] = []
  const spread = (parent: Branch, edge: number, middle: number, children: Branch[], side: 1 | -1): void => {
    const gap = GAP.level + Math.min(120, extentOf(children) / 8)
    const widest = Math.max(...children.map(({ w }) => w))
    let top = middle - extentOf(children) / 2
    for (const [i, child] of children.entries()) {
      if (i > 0) top += gapAbove(child, children[i - 1]!)
      const near = edge + side * gap
      const y = top + child.extent / 2
      // Siblings get one width, so that the lines to their children do not cross a wider sibling.
      const w =
        child.props.geo === 'oval' || child.props.geo === 'rectangle'
          ? Math.min(widest, child.w * 2)
          : child.w
      parts.push({
        ...box(child.id, { x: side > 0 ? near : near - w, y: y - child.h / 2, w, h: child.h }, child.props),
        details: child.details,
      })
      arrows.push({
        id: unique(`${parent.id}>${child.id}`),
        from: { id: parent.id, x: (1 + side) / 2, y: 0.5 },
        to: { id: child.id, x: (1 - side) / 2, y: 0.5 },
        props: { arrowheadEnd: 'none', color: child.props.color, size: child.props.size },
      })
      spread(child, near + side * w, y, child.children, side)
      top += child.extent
    }
  }

  const tree = db.getMindmap()
  if (tree) {
    const root = measure(tree, 0, 'black')
    parts.push({
      ...box(root.id, { x: -root.w / 2, y: -root.h / 2, w: root.w, h: root.h }, root.props),
      details: root.details,
    })
    const imbalance = (n: number): number =>
      Math.abs(extentOf(root.children.slice(0, n)) - extentOf(root.children.slice(n)))
    // Of two equally even splits, the one with more on the right is taken.
    const splits = root.children.map((_, i) => i + 1).toReversed()
    const [half = 0] = sortedBy(splits, imbalance)
    spread(root, root.w / 2, 0, root.children.slice(0, half), 1)
    spread(root, -root.w / 2, 0, root.children.slice(half), -1)
  }
  return figureOf(parts, arrows, notes)
}
