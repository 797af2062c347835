import { NO_TITLE } from '../../shapes/layouts/members.ts'
import { type Graph, type ShapeSpec } from './diagram.ts'
import {
  arrowOf,
  barOf,
  dotOf,
  frameOf,
  type GraphDb,
  type GraphNode,
  labelOfItem,
  noteOf,
  shapeOf,
} from './graph-data.ts'
import { labelFrom, linesOf, withMark } from './label.ts'
import { DIRECTIONS } from './styles.ts'

type StateNode = GraphNode & { description?: string[] }

export function state(db: GraphDb<StateNode>): Graph {
  const notes = new Set<string>()
  const data = db.getData()
  const direction = db.getDirection()
  const idOf = stableIds(data.nodes)
  const otherEnds = new Map<string, string>()
  for (const { start, end } of data.edges) otherEnds.set(start, end).set(end, start)
  const byId = new Map(data.nodes.map((node) => [node.id, node]))

  const shapeFor = (given: StateNode): ShapeSpec => {
    // A note belongs where its state is, rather than in the group that Mermaid makes for it.
    const parentId = (given.shape === 'note' ? byId.get(otherEnds.get(given.id) ?? '') : given)?.parentId
    // Mermaid gives every composite state TB unless it says otherwise, so only another direction is meant.
    const node = {
      ...given,
      id: idOf(given.id),
      parentId: parentId && idOf(parentId),
      dir: given.dir === 'TB' ? undefined : given.dir,
    }
    if (node.shape === 'divider') return { ...frameOf(node, notes), text: NO_TITLE, color: 'grey' }
    // The note of a composite state is marked as a group too.
    if (node.shape === 'note') return noteOf(node, notes)
    if (node.isGroup) return frameOf(node, notes)
    switch (node.shape) {
      case 'stateStart':
      case 'stateEnd':
        return dotOf(node, 32, node.shape === 'stateStart')
      case 'fork':
      case 'join':
        return barOf(node, direction)
      case 'choice':
        return { ...dotOf(node, 56, false), type: 'diamond', size: 'm' }
      default: {
        const [name, ...rest] = [node.label ?? '', ...(node.description ?? [])].map((line) =>
          linesOf(line, true, notes),
        )
        const label = labelFrom(rest.length > 0 ? [...withMark(name!, 'bold'), ...rest.flat()] : name!)
        return { ...shapeOf(node, label), type: 'rectangle' }
      }
    }
  }
  return {
    shapes: data.nodes.filter(({ shape }) => shape !== 'noteGroup').map(shapeFor),
    arrows: data.edges.map((edge) => {
      const isNote = [edge.start, edge.end].some((end) => byId.get(end)?.shape === 'note')
      return arrowOf(
        { ...edge, start: idOf(edge.start), end: idOf(edge.end), pattern: isNote ? 'dotted' : undefined },
        labelOfItem(edge, notes),
        isNote,
      )
    }),
    direction: DIRECTIONS[direction ?? ''] ?? 'down',
    notes,
  }
}

/** Mermaid names concurrent regions at random and notes by a counter, and a revision has to find them again. */
function stableIds(nodes: StateNode[]): (id: string) => string {
  const ids = new Map<string, string>()
  const idOf = (id: string): string => ids.get(id) ?? id
  const numbered = (stem: string): string =>
    `${stem}${[...ids.values()].filter((id) => id.startsWith(stem)).length + 1}`
  for (const { id, shape, parentId } of nodes) {
    if (shape === 'divider')
      ids.set(
        id,
        `${idOf(parentId ?? 'root')}.region${nodes.filter((n) => n.parentId === parentId && ids.has(n.id)).length + 1}`,
      )
    if (shape === 'note') ids.set(id, numbered(`${id.split('----')[0]}.note`))
    if (shape === 'stateStart' || shape === 'stateEnd') ids.set(id, id.replace(/^.*(?=_(start|end)$)/, idOf))
  }
  return idOf
}
