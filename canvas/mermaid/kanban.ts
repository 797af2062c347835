import { uniqueIds } from '../unique-ids.ts'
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
  // A card's id is its text unless it is given one, so it may be a column's or another card's too.
  const unique = uniqueIds(
    nodes.flatMap(({ id, isGroup }) => (isGroup ? id : [])),
    '#',
  )
  const shapes = nodes.map((node): ShapeSpec => {
    const at = counts.get(node.parentId) ?? 0
    counts.set(node.parentId, at + 1)
    if (node.isGroup) return { ...frameOf(node, notes), layout: 'column', at }

    return {
      ...shapeOf(node, labelOfItem(node, notes)),
      id: unique(node.id),
      type: 'rectangle',
      size: 's',
      align: 'start',
      sub: [node.ticket, node.assigned, node.priority].filter(Boolean).join(' · '),
      icon: node.icon,
      at,
    }
  })
  return { shapes, arrows: [], layout: 'row', notes }
}
