import type { TLShape } from '@tldraw/tlschema'
import { getIndexBetween, sortByIndex } from '@tldraw/utils'
import { Mat } from 'tldraw'
import type { Proposal } from '../../core/commit/proposal.ts'
import { isNewHere } from '../../core/commit/repair-structure.ts'

/**
 * An undo can take a shape into or out of a frame while an arrow on it stays, or bring an arrow back to shapes that
 * have moved on. This puts such arrows where tldraw keeps them, in the nearest container of both their shapes
 * and just in front of the higher one.
 */
export function carryArrows(proposal: Proposal): void {
  const bindingsOf = proposal.bindingsLookup()
  const moved = new Set(proposal.written('shape').filter((shape) => isNewHere(proposal, shape)))
  const arrows = new Set(proposal.written('binding').map(({ fromId }) => fromId))
  for (const { id } of moved) {
    for (const child of proposal.keptChildren(id)) moved.add(child)
    for (const { fromId } of proposal.keptBindings(id)) arrows.add(fromId)
  }

  const strays = [...arrows].flatMap((id) => {
    const arrow = proposal.shape(id)
    const [from, to] = bindingsOf(id)
      .filter(({ fromId }) => fromId === id)
      .map(({ toId }) => proposal.lineage(toId))
    if (!arrow || arrow.isLocked || !from || !to) return []
    const shared = containersOf(to)
    const parentId = containersOf(from).find((each) => shared.includes(each))
    return parentId && parentId !== arrow.parentId ? [{ arrow, parentId, ends: [...from, ...to] }] : []
  })

  for (const [parentId, guests] of Map.groupBy(strays, (stray) => stray.parentId)) {
    const siblings = [...proposal.keptChildren(parentId), ...moved]
      .filter((shape) => shape.parentId === parentId && shape.type !== 'arrow')
      .toSorted(sortByIndex)
    const fromPage = Mat.Inverse(toPage(proposal, parentId))
    for (const { arrow, ends } of guests) {
      const place = Mat.Compose(fromPage, toPage(proposal, arrow.id))
      const { x, y } = place.point()
      const seat = ends
        .filter((shape) => shape.parentId === parentId)
        .toSorted(sortByIndex)
        .at(-1)
      const index = seat
        ? getIndexBetween(seat.index, siblings.find((shape) => shape.index > seat.index)?.index)
        : arrow.index
      proposal.set(arrow.id, { ...arrow, parentId, x, y, rotation: place.rotation(), index })
    }
  }
}

/** Whether a shape goes wherever the shapes at its two ends go, and so is no reason to keep a frame. */
export const isCarried = (proposal: Proposal, { id, isLocked }: TLShape): boolean =>
  !isLocked && proposal.keptBindings(id).filter(({ fromId }) => fromId === id).length === 2

const containersOf = (lineage: TLShape[]): TLShape['parentId'][] => [
  ...(lineage[0]!.type === 'frame' ? [lineage[0]!.id] : []),
  ...lineage.map(({ parentId }) => parentId),
]

const toPage = (proposal: Proposal, id: string): Mat =>
  proposal
    .lineage(id)
    .reduceRight((outer, { x, y, rotation }) => outer.translate(x, y).rotate(rotation), Mat.Identity())
