import { Vec } from 'tldraw'
import { z } from 'zod'
import { LIMITS } from '../../protocol/limits.ts'
import { sortedBy } from '../../protocol/lists.ts'
import { area, center, contains, type Point, type Rect } from '../../shapes/geometry.ts'
import { blocksOf } from '../../shapes/rich-text.ts'
import { labelOfMarkdown } from '../mermaid/label.ts'
import {
  type Connector,
  entryIn,
  type ForeignPage,
  type Item,
  type Omissions,
  parseJson,
  plainLabel,
  unreadable,
} from './foreign-drawing.ts'

const text = z.string().optional().catch(undefined)
const nodeSchema = z.object({
  ...{
    id: z.coerce.string(),
    type: z.string(),
    x: z.number(),
    y: z.number(),
    width: z.number(),
    height: z.number(),
  },
  ...{ color: text, text, file: text, subpath: text, url: text, label: text },
})
const edgeSchema = z.object({
  ...{ fromNode: z.coerce.string(), toNode: z.coerce.string(), fromSide: text, toSide: text },
  ...{ fromEnd: text, toEnd: text, color: text, label: text },
})
const fileSchema = z.object({
  nodes: z.array(nodeSchema.optional().catch(undefined)).default([]),
  edges: z.array(edgeSchema.optional().catch(undefined)).default([]),
})

const PRESETS: Record<string, string> = {
  1: 'red',
  2: 'darkorange',
  3: 'gold',
  4: 'green',
  5: 'deepskyblue',
  6: 'darkviolet',
}
const SIDES: Record<string, Point> = {
  top: { x: 0, y: -1 },
  right: { x: 1, y: 0 },
  bottom: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
}
const TYPE_SIZE = 16
/** A card's header leaves a lower one no room. */
const LEAST_CARD_HEIGHT = 140
/** What only a card can show: a table, a fence, a quote or a task. */
const BLOCKS = /^[ \t]*(\||```|~~~|> |[-*] \[[ x]])/m

const paintOf = (color: string | undefined): string => entryIn(PRESETS, color) ?? color ?? 'black'

function itemOf(node: z.infer<typeof nodeSchema>, omissions: Omissions): Item {
  const { id, type, x, y, width: w, height: h, text: markdown = '', file = '', subpath = '', url } = node
  const common = {
    id,
    x,
    y,
    w,
    h,
    fontSize: TYPE_SIZE,
    stroke: paintOf(node.color),
    fill: node.color ? paintOf(node.color) : 'white',
    isTinted: true,
  }
  if (type === 'group') return { ...common, type: 'frame', label: plainLabel(node.label ?? '') }
  if (type === 'link') return { ...common, type: 'browser', label: plainLabel(url ?? ''), link: url }
  if (type === 'file') {
    omissions.add('file', 'of the vault shown by name only')
    return { ...common, type: 'document', label: plainLabel(file + subpath) }
  }
  if ((BLOCKS.test(markdown) && h >= LEAST_CARD_HEIGHT) || markdown.length > LIMITS.textLength / 10)
    return { ...common, type: 'markdown', label: [], content: markdown }
  const inline = markdown
    .replace(/^#{1,6} +(.*\S)/gm, '**$1**')
    .replace(/^[ \t]*[-*+] (\[[ x]] )?/gm, (_, box?: string) =>
      !box ? '• ' : box.includes('x') ? '☑ ' : '☐ ',
    )
    .replace(/!?\[\[(?:[^[\]|]*\|)?([^[\]]+)]]/g, '$1')
  const label = blocksOf(labelOfMarkdown(inline, new Set()).richText).map(({ runs }) => runs)
  return { ...common, type: 'rectangle', label, ...(label.length > 2 && { align: 'start' }) }
}

function pointOn(bounds: Rect, side: string | undefined): Point {
  const { x, y } = entryIn(SIDES, side) ?? { x: 0, y: 0 }
  return { x: center(bounds).x + (x * bounds.w) / 2, y: center(bounds).y + (y * bounds.h) / 2 }
}

/** Reads a JSON Canvas, as Obsidian saves it. A group holds whatever lies within it. */
export function readJsonCanvas(file: string, omissions: Omissions): ForeignPage[] {
  const { data } = fileSchema.safeParse(parseJson(file))
  if (!data) throw unreadable('The file is JSON, but not a canvas of "nodes" and "edges".')
  const items = data.nodes.flatMap((node) => (node ? itemOf(node, omissions) : []))
  const frames = sortedBy(
    items.filter(({ type }) => type === 'frame'),
    area,
  ).slice(0, LIMITS.pageShapes)
  for (const item of items.slice(0, LIMITS.pageShapes))
    item.parent = frames.find((frame) => area(frame) > area(item) && contains(frame, item))?.id

  const byId = new Map(items.map((item) => [item.id, item]))
  const connectors = data.edges.flatMap((edge, i): Connector[] => {
    const [from, to] = [byId.get(edge?.fromNode ?? ''), byId.get(edge?.toNode ?? '')]
    if (!edge || !from || !to) return []
    const [start, end] = [pointOn(from, edge.fromSide), pointOn(to, edge.toSide)]
    // Obsidian draws a curve, which between sides that face each other is nearly straight.
    const faces = (side: string | undefined, own: Point, other: Point): boolean =>
      Vec.Dpr(entryIn(SIDES, side) ?? { x: 0, y: 0 }, Vec.Uni(Vec.Sub(other, own))) > 0.3
    const isElbow = !faces(edge.fromSide, start, end) || !faces(edge.toSide, end, start)
    return [
      {
        ...{
          id: String(i),
          from: from.id,
          to: to.id,
          points: [start, end],
          isElbow,
        },
        ...{ label: plainLabel(edge.label ?? ''), fontSize: 0.75 * TYPE_SIZE, stroke: paintOf(edge.color) },
        ...({
          head: edge.toEnd === 'none' ? 'none' : 'arrow',
          tail: edge.fromEnd === 'arrow' ? 'arrow' : 'none',
        } as const),
      },
    ]
  })
  omissions.add('damaged node', 'left out', data.nodes.length - items.length)
  omissions.add('edge', 'to no node left out', data.edges.length - connectors.length)
  return [
    {
      name: '',
      items: [...frames.toReversed(), ...items.filter(({ type }) => type !== 'frame')],
      connectors,
    },
  ]
}
