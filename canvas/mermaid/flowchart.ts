import { Problem } from '../../protocol/problem.ts'
import type { FormType, GeoType } from '../../protocol/vocabulary.ts'
import { quote } from '../../protocol/wording.ts'
import { NO_TITLE } from '../../shapes/layouts/members.ts'
import type { Graph, ShapeSpec } from './diagram.ts'
import {
  arrowOf,
  barOf,
  dotOf,
  frameOf,
  type GraphDb,
  type GraphNode,
  labelOfItem,
  shapeOf,
} from './graph-data.ts'
import { withoutIcon } from './label.ts'
import { DIRECTIONS, lookOf } from './styles.ts'

type NodeType = GeoType | FormType

const table = (names: Partial<Record<NodeType, string>>): Map<string, NodeType> =>
  new Map(
    Object.entries(names).flatMap(([type, list]) =>
      list.split(' ').map((name) => [name, type as NodeType] as const),
    ),
  )

/** Mermaid's node shapes that we also have, under all their aliases. */
const SAME = table({
  rectangle: 'squareRect square rect proc process rectangle roundedRect round rounded event text iconSquare',
  pill: 'stadium terminal pill iconRounded',
  ellipse: 'circle circ ellipse iconCircle',
  cylinder: 'cylinder cyl db database',
  queue: 'h-cyl das horizontal-cylinder',
  document: 'doc document',
  icon: 'icon',
  diamond: 'diamond diam decision question',
  hexagon: 'hexagon hex prepare',
  rhombus: 'lean_right lean-r lean-right in-out',
  'rhombus-2': 'lean_left lean-l lean-left out-in',
  trapezoid:
    'trapezoid trap-b priority trapezoid-bottom inv_trapezoid trap-t manual trapezoid-top inv-trapezoid',
  triangle: 'tri extract triangle flip-tri manual-file flipped-triangle',
  cloud: 'cloud',
})
/** Mermaid's node shapes that we can only approximate. All others become rectangles. */
const ALIKE = table({
  ellipse: 'doublecircle dbl-circ double-circle cross-circ summary crossed-circle',
  cylinder: 'datastore data-store lin-cyl disk lined-cylinder',
  document: 'docs documents st-doc stacked-document lin-doc lined-document tag-doc tagged-document',
  browser: 'win-pane internal-storage window-pane',
  pill: 'delay half-rounded-rectangle curv-trap curved-trapezoid display',
  cloud: 'bang',
})
const UPSIDE_DOWN = /^(inv.trapezoid|trap-t|manual|trapezoid-top|flip-tri|manual-file|flipped-triangle)$/
const DOTS = /^(sm-circ|start|small-circle|f-circ|junction|filled-circle)$/
/** A last line in small type, which is how a second line is exported. */
const SUB = /<br\s*\/?>\s*<small>((?:(?!<\/?small>).)*)<\/small>\s*$/is
const RINGS = /^(fr-circ|stop|framed-circle)$/

export function flowchart(db: GraphDb<GraphNode & { img?: string; icon?: string }>): Graph {
  const notes = new Set<string>()
  const { nodes, edges } = db.getData()
  const direction = db.getDirection()
  const inItself = nodes.find(({ id, parentId }) => id === parentId)
  if (inItself)
    throw new Problem(
      'bad_mermaid',
      `the subgraph ${quote(inItself.id)} has a node of the same id. Rename one.`,
      'mermaid',
    )

  const shapeFor = (node: (typeof nodes)[number]): ShapeSpec => {
    const shape = node.shape ?? 'rect'
    if (node.isGroup) return frameOf(node, notes)
    if (DOTS.test(shape) || RINGS.test(shape)) return dotOf(node, 28, DOTS.test(shape))
    if (shape === 'fork' || shape === 'join') return barOf(node, direction)
    const { icon = node.icon, label: source } = withoutIcon(node.label)
    const label = labelOfItem({ ...node, label: source.replace(SUB, '') }, notes)
    const sub = labelOfItem({ ...node, label: SUB.exec(source)?.[1] }, notes).text
    if (!label.text && lookOf(node.cssCompiledStyles, node.cssStyles).isInvisible)
      return dotOf(node, 20, true)

    const type = SAME.get(shape) ?? ALIKE.get(shape) ?? 'rectangle'
    if (node.img) notes.add('images are not drawn; their nodes are rectangles')
    else if (!SAME.has(shape)) notes.add(`there is no ${shape} shape → ${type}`)
    const spec = {
      ...shapeOf(node, label),
      type,
      icon,
      sub,
      ...(type === 'icon' && { dash: 'none' as const }),
    }
    spec.extras!.props = { flipY: UPSIDE_DOWN.test(shape) }
    return shape === 'text' ? { ...spec, dash: 'none', fill: 'none' } : spec
  }

  return {
    // Mermaid lists its subgraphs last to first.
    shapes: [
      ...nodes.filter(({ isGroup }) => isGroup).toReversed(),
      ...nodes.filter(({ isGroup }) => !isGroup),
    ].map(shapeFor),
    arrows: edges.map((edge) => arrowOf(edge, labelOfItem(edge, notes))),
    direction: DIRECTIONS[direction ?? ''] ?? 'down',
    notes,
  }
}

/** A flowchart whose outermost subgraphs are lanes. The steps that are in none share one of their own. */
export function swimlanes(db: Parameters<typeof flowchart>[0]): Graph {
  const graph = flowchart(db)
  const isStray = ({ type, in: lane }: ShapeSpec): boolean => !lane && type !== 'frame'
  const rest: ShapeSpec = { id: 'other steps', type: 'frame', in: '', text: NO_TITLE }
  const shapes = graph.shapes.map((shape) => (isStray(shape) ? { ...shape, in: rest.id } : shape))
  const lanes = [...shapes.filter((shape) => !shape.in), ...(graph.shapes.some(isStray) ? [rest] : [])]
  return {
    ...graph,
    layout: 'lanes',
    shapes: [...lanes.map((lane, at) => ({ ...lane, at })), ...shapes.filter((shape) => shape.in)],
  }
}
