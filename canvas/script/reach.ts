import { type Editor, isPageId, isShapeId } from 'tldraw'
import type { CopiedBoard } from '../editor/board-copy.ts'

/** How much of a board each of a script's calls can read or change. */

/** The editor's methods that touch only the shapes that they are given, with those shapes' frames, contents and arrows. */
const LOCAL_METHODS = new Set(
  `run getPages getPage getCurrentPage getCurrentPageId renamePage updatePage createPage
  getDocumentSettings updateDocumentSettings getAssets getAsset createAssets updateAssets
  getShape getShapeParent getShapeAncestors getShapeAndDescendantIds getAncestorPageId hasAncestor isShapeOfType
  getShapeGeometry getShapePageBounds getShapesPageBounds getShapePageTransform getShapeLocalTransform
  getPointInShapeSpace getPointInParentSpace getBinding getBindingsFromShape getBindingsToShape getBindingsInvolvingShape
  updateShape updateShapes deleteShape deleteShapes nudgeShapes toggleLock`.split(/\s+/),
)

/** A guess from a script's text, which saves a second run. */
export const seemsToReadPage = (code: string): boolean =>
  code.matchAll(/\beditor\s*\.\s*(\w+)/g).some(([, method]) => !LOCAL_METHODS.has(method!))

const recordIdsIn = (value: unknown): string[] => {
  if (typeof value === 'string') return /^(shape|binding|page):/.test(value) ? [value] : []
  return typeof value === 'object' && value ? Object.values(value).flatMap(recordIdsIn) : []
}

/** Throws unless the copy has all that a call such as `editor.getShape` or `store.put` can reach. */
export function needReach(board: CopiedBoard, editor: Editor, name: string, args: unknown[]): void {
  const ids = recordIdsIn(args.filter((arg) => arg !== editor))
  // tldraw looks at what is under the ends of an arrow that moves.
  const movesArrow =
    name === 'editor.nudgeShapes' && ids.some((id) => isShapeId(id) && editor.getShape(id)?.type === 'arrow')
  const isLocal =
    !movesArrow && (/^store\.(get|has)$/.test(name) || LOCAL_METHODS.has(name.replace('editor.', '')))
  if (name === 'store.allRecords') board.needPages(board.source.pages().map(({ id }) => id))
  else if (!isLocal)
    board.needPages([
      editor.getCurrentPageId(),
      ...ids.flatMap((id) => (isPageId(id) ? id : isShapeId(id) ? (board.pageOf(id) ?? []) : [])),
    ])
  for (const id of ids) if (!isPageId(id)) board.needRecord(id)
}
