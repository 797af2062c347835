import type { Color, Head } from '../../../protocol/vocabulary.ts'
import { clip } from '../../../protocol/wording.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import { NO_TITLE } from '../../../shapes/layouts/members.ts'
import type { ArrowSpec, Graph, ShapeSpec } from '../../mermaid/diagram.ts'
import { labelFrom } from '../../mermaid/label.ts'
import { DIRECTIONS, lookOf } from '../../mermaid/styles.ts'
import { uniqueIds } from '../../unique-ids.ts'
import { nameOfRowAt, rowsWithin } from '../entity-rows.ts'
import { entryIn, type Omissions, plainLabel, textOfLabel, webLinkOf } from '../foreign-drawing.ts'
import { type Field, fieldsOfRecord, fieldsOfTable, linesOfLabel } from './labels.ts'
import { type Attributes, clusterAt, type DotNode, HTML, parseDot, type Scope } from './parse.ts'

const TYPES: Record<string, ShapeSpec['type']> = {
  ...{
    ellipse: 'oval',
    oval: 'oval',
    egg: 'oval',
    circle: 'ellipse',
    doublecircle: 'ellipse',
    point: 'ellipse',
    mcircle: 'ellipse',
  },
  ...{
    diamond: 'diamond',
    mdiamond: 'diamond',
    hexagon: 'hexagon',
    octagon: 'octagon',
    doubleoctagon: 'octagon',
    pentagon: 'pentagon',
  },
  ...{
    triangle: 'triangle',
    star: 'star',
    parallelogram: 'rhombus',
    trapezium: 'trapezoid',
    cylinder: 'cylinder',
    note: 'document',
  },
  ...{ folder: 'folder', tab: 'package', component: 'package' },
}
const HEADS: Record<string, Head> = {
  ...{
    none: 'none',
    dot: 'dot',
    odot: 'dot',
    diamond: 'diamond',
    odiamond: 'hollow-diamond',
    ediamond: 'hollow-diamond',
    box: 'square',
    obox: 'square',
    inv: 'inverted',
  },
  ...{
    empty: 'hollow-triangle',
    onormal: 'hollow-triangle',
    tee: 'bar',
    crow: 'many',
    teetee: 'one',
    teeodot: 'zero-one',
    crowodot: 'zero-many',
    crowtee: 'one-many',
  },
}

/** X11 numbers the shades of a colour, as in `gray50` and `steelblue2`, and a list makes a gradient. */
const cssOf = (color = ''): string => color.split(/[:;]/)[0]!.replace(/^([a-z]+)\d+$/i, '$1')

function styleOf({ color, fillcolor, bgcolor, style = '', URL, href }: Attributes): {
  color?: Color
  dash: 'solid' | 'dashed' | 'dotted'
  link: string
} {
  const fill = bgcolor ?? (style.includes('filled') ? (fillcolor ?? color) : undefined)
  return {
    color: lookOf(`fill:${cssOf(fill)}`, `stroke:${cssOf(color)}`).color,
    dash: style.includes('dashed') ? 'dashed' : style.includes('dotted') ? 'dotted' : 'solid',
    link: webLinkOf(URL ?? href),
  }
}

function fieldsOf({ id, attributes: { label = '\\N', shape = '' } }: DotNode): Field[] {
  const table = fieldsOfTable(label)
  return table.length > 0 || !/record$/i.test(shape) || label.startsWith(HTML)
    ? table
    : fieldsOfRecord(label, id)
}

function shapeOf(node: DotNode, fields: Field[], omissions: Omissions): Omit<ShapeSpec, 'id'> {
  const { label = '\\N', shape = 'ellipse', image, style = '' } = node.attributes
  if (image) omissions.add('image')
  const common = styleOf(node.attributes)
  if (fields.length > 1)
    return {
      ...common,
      type: 'entity',
      text: fields[0]!.text,
      rows: rowsWithin(
        fields.slice(1).map(({ text }) => text),
        omissions,
      ),
    }
  if (shape === 'point') return { ...common, type: 'ellipse', text: '', w: 16, h: 16, fill: 'fill' }
  const isRecord = /record$/i.test(shape) && !label.startsWith(HTML)
  const [first = [], ...more] =
    fields[0] || isRecord ? plainLabel(fields[0]?.text ?? '') : linesOfLabel(label, node.id)
  const { text, richText } = labelFrom([first, ...more])
  const isBare = /^(plain(text)?|none|underline)$/i.test(shape) && !style.includes('filled')
  return {
    ...common,
    type: entryIn(TYPES, shape.toLowerCase()) ?? 'rectangle',
    text,
    extras: { richText },
    ...(isBare && { dash: 'none', fill: 'none' }),
    // An automaton's accepting state must stand out.
    ...(/^double/i.test(shape) && { size: 'l', fill: 'pattern' }),
  }
}

export function readDot(text: string, omissions: Omissions): Omit<Graph, 'notes'> {
  const { isDirected, root, clusters, nodes, edges, hasMore } = parseDot(text)
  if (hasMore) omissions.add('graph', 'after the first left out')
  const unique = uniqueIds()
  const plainOf = (label: string | undefined, name?: string): string =>
    textOfLabel(linesOfLabel(label ?? '', name))
  const isShown = ({ attributes }: { attributes: Attributes }): boolean =>
    !attributes.style?.includes('invis')
  const shown = [...nodes.values()].filter(isShown)
  omissions.add('invisible node', 'left out', nodes.size - shown.length)
  const parts = new Map(
    shown.map((node) => {
      const fields = fieldsOf(node)
      return [
        node.id,
        {
          node,
          fields,
          shape: {
            ...shapeOf(node, fields, omissions),
            id: unique(node.id.replace(/\s+/g, ' ').trim() || 'node'),
          },
        },
      ]
    }),
  )

  const used = new Set<Scope | undefined>(shown.map(({ cluster }) => cluster))
  for (const cluster of used) used.add(clusterAt(cluster?.parent))
  const frameIds = new Map<Scope | undefined, string>(
    clusters
      .filter((cluster) => used.has(cluster))
      .map((cluster) => [cluster, unique(cluster.name.trim() || 'cluster')]),
  )
  const frames = [...frameIds].map(([cluster, id]): ShapeSpec => ({
    ...{ ...styleOf(cluster!.graph), id, type: 'frame', in: frameIds.get(clusterAt(cluster!.parent)) ?? '' },
    text: plainOf(cluster!.graph.label, cluster!.name) || NO_TITLE,
  }))

  const arrows = edges.flatMap(({ attributes, ...ends }): ArrowSpec[] => {
    const [from, to] = (['from', 'to'] as const).map((side) => {
      const { id, port = attributes[side === 'from' ? 'tailport' : 'headport'] } = ends[side]
      const part = parts.get(id)
      const frame = frameIds.get(
        clusters.find(({ name }) => name === attributes[side === 'from' ? 'ltail' : 'lhead']),
      )
      const row = (part?.fields.findIndex(({ ports }) => ports.includes(port!)) ?? 0) - 1
      return part && { id: frame ?? part.shape.id, at: (!frame && nameOfRowAt(part.shape.rows, row)) || '' }
    })
    if (!from || !to) return []
    const {
      dir = isDirected ? 'forward' : 'none',
      arrowhead,
      arrowtail,
      label,
      xlabel,
      headlabel,
      taillabel,
    } = attributes
    const headOf = (name: string | undefined, way: string): Head =>
      dir === way || dir === 'both' ? (entryIn(HEADS, name) ?? 'arrow') : 'none'
    const { color = 'black', ...look } = styleOf(attributes)
    return [
      {
        ...{
          from: from.id,
          to: to.id,
          fromAt: from.at,
          toAt: to.at,
          text: plainOf(label ?? xlabel),
          color,
          ...look,
        },
        ...{
          head: headOf(arrowhead, 'forward'),
          tail: headOf(arrowtail, 'back'),
          extras: { isHidden: !isShown({ attributes }) },
        },
        ...{
          headText: clip(plainOf(headlabel), LIMITS.endText),
          tailText: clip(plainOf(taillabel), LIMITS.endText),
        },
      },
    ]
  })
  return {
    shapes: [
      ...frames,
      ...Array.from(parts.values(), ({ node, shape }) => ({
        ...shape,
        in: frameIds.get(node.cluster) ?? '',
      })),
    ],
    arrows,
    title: plainOf(root.graph.label, root.name).replaceAll('\n', ' ') || undefined,
    direction: entryIn(DIRECTIONS, root.graph.rankdir?.toUpperCase()),
  }
}
