import cytoscape, { type Core, type CytoscapeOptions, type EdgeSingular, type Position } from 'cytoscape'

/**
 * What Mermaid imports in place of Cytoscape, which lays out an architecture diagram (scripts/bundle.ts).
 * With no canvas Cytoscape places nodes, but cannot say where an edge runs.
 */

/** From a node's position, which Mermaid takes as its icon's corner. */
const SIDES: Record<string, Position> = {
  L: { x: 0, y: 0.5 },
  R: { x: 1, y: 0.5 },
  T: { x: 0.5, y: 0 },
  B: { x: 0.5, y: 1 },
}

function endOf(edge: EdgeSingular, end: 'source' | 'target'): Position {
  const node = edge[end]()
  const side = SIDES[edge.data(`${end}Dir`) as string]!
  return { x: node.position('x') + side.x * node.width(), y: node.position('y') + side.y * node.height() }
}

/** The corner of an edge that turns, or else its middle. */
function middleOf(edge: EdgeSingular): Position {
  const [from, to] = [endOf(edge, 'source'), endOf(edge, 'target')]
  if (!edge.hasClass('segments')) return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }
  return /[TB]/.test(edge.data('sourceDir') as string) ? { x: from.x, y: to.y } : { x: to.x, y: from.y }
}

function headless(options: CytoscapeOptions): Core {
  return cytoscape({ ...options, container: undefined, headless: true, styleEnabled: true }).on(
    'add',
    'edge',
    ({ target }) => {
      const edge = target as EdgeSingular
      Object.assign(edge, {
        sourceEndpoint: () => endOf(edge, 'source'),
        targetEndpoint: () => endOf(edge, 'target'),
        midpoint: () => middleOf(edge),
      })
    },
  )
}

export default Object.assign(headless, { use: (extension: cytoscape.Ext) => cytoscape.use(extension) })
