import { largestGroups } from '../../protocol/lists.ts'
import { NO_TITLE } from '../../shapes/layouts/members.ts'
import { type ArrowSpec, type Graph, type ShapeSpec } from './diagram.ts'
import { dotOf } from './graph-data.ts'
import { labelOf } from './label.ts'

type Side = 'L' | 'R' | 'T' | 'B'

interface Node {
  id: string
  title?: string
  icon?: string
  iconText?: string
  in?: string
}

interface Edge {
  lhsId: string
  rhsId: string
  lhsDir: Side
  rhsDir: Side
  /** That end has an arrowhead. */
  lhsInto?: boolean
  rhsInto?: boolean
  /** That end is on the service's group. */
  lhsGroup?: boolean
  rhsGroup?: boolean
  title?: string
}

export interface ArchitectureDb {
  getGroups(): Node[]
  getServices(): Node[]
  getJunctions(): Node[]
  getEdges(): Edge[]
}

const JUNCTION = 12

/** Services as icons with captions, in frames for their groups. */
export function architecture(db: ArchitectureDb): Graph {
  const notes = new Set<string>()
  const textOf = (source: string | undefined): string => labelOf(source, true, notes).text
  const groupOf = new Map([...db.getServices(), ...db.getJunctions()].map((node) => [node.id, node.in]))
  const common = ({ id, icon, in: group = '' }: Node): ShapeSpec => ({ id, icon, in: group })

  const arrows = db.getEdges().map((edge): ArrowSpec => {
    const ends = (['lhs', 'rhs'] as const).map((end) => ({
      id: (edge[`${end}Group`] && groupOf.get(edge[`${end}Id`])) || edge[`${end}Id`],
      head: edge[`${end}Into`] ? ('arrow' as const) : ('none' as const),
    }))
    // An edge with one head runs towards it. Any other runs rightwards or downwards, as its sides say.
    const isTurned = edge.lhsInto === edge.rhsInto ? 'LT'.includes(edge.lhsDir) : edge.lhsInto
    const [from, to] = (isTurned ? ends.toReversed() : ends) as [(typeof ends)[0], (typeof ends)[0]]
    return { from: from.id, to: to.id, tail: from.head, head: to.head, text: textOf(edge.title) }
  })
  const [commonest] = largestGroups(db.getEdges(), ({ lhsDir }) => ('LR'.includes(lhsDir) ? 'right' : 'down'))
  if (commonest) notes.add("edges' sides set the direction, and the layout chooses the rest")
  return {
    shapes: [
      ...db
        .getGroups()
        .map((node): ShapeSpec => ({ ...common(node), type: 'frame', text: textOf(node.title) || NO_TITLE })),
      ...db.getServices().map((node): ShapeSpec =>
        node.icon
          ? { ...common(node), type: 'icon', text: textOf(node.title) }
          : {
              ...common(node),
              type: 'rectangle',
              text: textOf(node.title ?? node.id),
              sub: textOf(node.iconText),
            },
      ),
      ...db.getJunctions().map(({ id, in: parentId }) => dotOf({ id, parentId }, JUNCTION, true)),
    ],
    arrows,
    direction: commonest?.[0],
    notes,
  }
}
