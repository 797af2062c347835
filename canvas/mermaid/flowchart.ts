import { Problem } from '../../protocol/problem.ts'
import type { GeoType } from '../../protocol/vocabulary.ts'
import { quote } from '../../protocol/wording.ts'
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
import { DIRECTIONS, lookOf } from './styles.ts'

const table = (names: Partial<Record<GeoType, string>>): Map<string, GeoType> =>
  new Map(
    Object.entries(names).flatMap(([type, list]) =>
      list.split(' ').map((name) => [name, type as GeoType] as const),
    ),
  )

/** Mermaid's node shapes that tldraw also has, under all their aliases. */
const SAME = table({
  rectangle: 'squareRect square rect proc process rectangle roundedRect round rounded event text',
  oval: 'stadium terminal pill',
  ellipse: 'circle circ ellipse',
  diamond: 'diamond diam decision question',
  hexagon: 'hexagon hex prepare',
  rhombus: 'lean_right lean-r lean-right in-out',
  'rhombus-2': 'lean_left lean-l lean-left out-in',
  trapezoid:
    'trapezoid trap-b priority trapezoid-bottom inv_trapezoid trap-t manual trapezoid-top inv-trapezoid',
  triangle: 'tri extract triangle flip-tri manual-file flipped-triangle',
  cloud: 'cloud',
})
/** Mermaid's node shapes that tldraw can only approximate. All others become rectangles. */
const ALIKE = table({
  ellipse: 'doublecircle dbl-circ double-circle cross-circ summary crossed-circle',
  oval: 'cylinder cyl db database datastore data-store h-cyl das horizontal-cylinder lin-cyl disk lined-cylinder delay half-rounded-rectangle curv-trap curved-trapezoid display',
  cloud: 'bang',
})
const UPSIDE_DOWN = /^(inv.trapezoid|trap-t|manual|trapezoid-top|flip-tri|manual-file|flipped-triangle)$/
const DOTS = /^(sm-circ|start|small-circle|f-circ|junction|filled-circle)$/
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
    const label = labelOfItem(node, notes)
    if (!label.text && lookOf(node.cssCompiledStyles, node.cssStyles).isInvisible)
      return dotOf(node, 20, true)

    const type = SAME.get(shape) ?? ALIKE.get(shape) ?? 'rectangle'
    if (node.img ?? node.icon) notes.add('icons and images are not drawn; their nodes are rectangles')
    else if (!SAME.has(shape)) notes.add(`tldraw has no ${shape} shape → ${type}`)
    const spec = { ...shapeOf(node, label), type }
    Object.assign(spec.extras!.props!, { flipY: UPSIDE_DOWN.test(shape) })
    return shape === 'text' ? { ...spec, dash: 'none', fill: 'none' } : spec
  }
  if (edges.some(({ arrowTypeEnd }) => arrowTypeEnd === 'arrow_cross'))
    notes.add('tldraw has no cross arrowhead → bar')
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
