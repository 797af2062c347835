import type { TLBinding, TLShape, TLShapeId } from '@tldraw/tlschema'
import { idsOf } from '../../../../protocol/lists.ts'
import { some } from '../../../../protocol/wording.ts'
import type { Proposal } from '../../core/commit/proposal.ts'
import { isCarried } from './carry-arrows.ts'

/** What a proposal writes, by parent and by arrow. Some of it may have been withdrawn since. */
export interface Written {
  children: Map<string, TLShape[]>
  ends: Map<string, TLBinding[]>
}

/** Why an undo's change to a shape or a page would harm what stays on the board, if it would. */
export function objectionTo(
  id: string,
  proposal: Proposal,
  written: Written,
  nameOf: (id: TLShapeId) => string,
): string | undefined {
  const [before, after] = [proposal.before(id), proposal.get(id)]
  const names = (ids: TLShapeId[]): string => some([...new Set(ids)].map(nameOf), 3)
  const isStillWritten = (record: TLShape | TLBinding): boolean => proposal.get(record.id) === record
  const children = (): TLShape[] => [
    ...proposal.keptChildren(id),
    ...(written.children.get(id) ?? []).filter(isStillWritten),
  ]

  if (before && !after) {
    const held = children().filter((child) => !isCarried(proposal, child))
    if (held.length > 0) return `it holds ${names(idsOf(held))}`
    if (before.typeName === 'page') return proposal.pages().length === 0 ? 'it is the only page' : undefined
    const bindings = proposal.keptBindings(id as TLShapeId)
    const arrows = bindings.filter(({ fromId, toId }) => toId === id && proposal.get(fromId))
    if (arrows.length > 0) return `the arrow ${names(arrows.map(({ fromId }) => fromId))} is attached to it`
    return bindings.some(({ fromId }) => fromId === id) ? 'its end was attached later' : undefined
  }
  if (after?.typeName !== 'shape') return undefined

  for (const end of (written.ends.get(id) ?? []).filter(isStillWritten)) {
    if (!proposal.shape(end.toId)) return `${nameOf(end.toId)}, at its end, has been removed`
    const isRival = (other: TLBinding): boolean =>
      other.fromId === id && other.id !== end.id && other.props.terminal === end.props.terminal
    if (proposal.keptBindings(after.id).some(isRival)) return 'its end was attached elsewhere later'
  }
  if (!proposal.changes.has(id)) return undefined
  if (proposal.lineage(after.parentId).includes(after))
    return `${nameOf(after.parentId as TLShapeId)} is now inside it`
  if (after.type === 'group' && children().length === 0) return 'its members were changed later'
  if (after.type === 'frame' && before?.typeName === 'shape' && before.type === 'frame') {
    const cut = children().filter(
      (child) => !proposal.changes.has(child.id) && fits(child, before.props) && !fits(child, after.props),
    )
    if (cut.length > 0) return `${names(idsOf(cut))} would no longer fit in it`
  }
  return undefined
}

/** Whether a shape's middle is in a frame. For a shape that is sized by its text, its corner. */
function fits({ x, y, type, props }: TLShape, frame: { w: number; h: number }): boolean {
  const { w = 0, h = 0 } = props as { w?: number; h?: number }
  return type === 'arrow' || (x + w / 2 <= frame.w && y + h / 2 <= frame.h)
}
