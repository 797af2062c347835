import type { Graph, ShapeSpec } from './diagram.ts'
import { frameOf, type GraphDb, type GraphNode, labelOfItem, shapeOf } from './graph-data.ts'

interface Item extends GraphNode {
  ticket?: string
  assigned?: string
  priority?: string
  icon?: string
}

/** A row of columns of cards. A card's ticket, owner and priority are its second line. */
export function kanban(db: GraphDb<Item>): Graph {
  const notes = new Set<string>()
  const { nodes } = db.getData()
  const counts = new Map<string | undefined, number>()
  // Mermaid lists a card once for each column of its column's name, and takes a card's text as its id.
  const shapes = [...new Map(nodes.map((node) => [`${node.parentId} ${node.id}`, node])).values()].map(
    (node, i, all): ShapeSpec => {
      const at = counts.get(node.parentId) ?? 0
      counts.set(node.parentId, at + 1)
      if (node.isGroup) return { ...frameOf(node, notes), layout: 'column', at }
      const isTwin = all.findIndex(({ id }) => id === node.id) < i
      return {
        ...shapeOf(node, labelOfItem(node, notes)),
        id: isTwin ? `${node.parentId}.${node.id}` : node.id,
        type: 'rectangle',
        size: 's',
        align: 'start',
        sub: [node.ticket, node.assigned, node.priority].filter(Boolean).join(' · '),
        icon: node.icon,
        at,
      }
    },
  )
  return { shapes, arrows: [], layout: 'row', notes }
}
