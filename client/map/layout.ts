import type { Folder, LibraryEntry } from '../../protocol/operations/library.ts'

const TILE = { w: 240, h: 190 }
const GAP = 64
const PADDING = 28
const COLLAPSED = { w: TILE.w, h: 72 }

/** A folder or a board on the map, at a place within its parent. */
export interface Region {
  id: string
  parent: string
  x: number
  y: number
  w: number
  h: number
  /** The boards that it stands for: a tile's own, or all that a collapsed folder hides. */
  boards: string[]
  folder?: Folder & { boards: number }
  board?: LibraryEntry
}

/**
 * Lays out the map, parents before children. Every item gets a slot in rows, oldest first, even if a person
 * has moved it elsewhere, so that moving one never shifts another.
 */
export function regionsOf(folders: Folder[], boards: LibraryEntry[], parent = ''): Region[] {
  const boardsIn = (id: string): string[] => [
    ...boards.flatMap((board) => (board.folder === id ? board.id : [])),
    ...folders.flatMap((each) => (each.parent === id ? boardsIn(each.id) : [])),
  ]
  const inside: Region[] = []
  const own = [
    ...folders
      .filter((folder) => folder.parent === parent)
      .toSorted((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }))
      .map((folder) => {
        const held = folder.collapsed ? [] : regionsOf(folders, boards, folder.id)
        const near = held.filter((region) => region.parent === folder.id)
        inside.push(...held)
        const w = Math.max(TILE.w, ...near.map((region) => region.x + region.w)) + PADDING
        const h = Math.max(TILE.h / 2, ...near.map((region) => region.y + region.h)) + PADDING
        return {
          id: folder.id,
          spot: folder.spot,
          boards: folder.collapsed ? boardsIn(folder.id) : [],
          folder: { ...folder, boards: boardsIn(folder.id).length },
          ...(folder.collapsed ? COLLAPSED : { w, h }),
        }
      }),
    ...boards
      .filter(({ folder }) => folder === parent)
      .toReversed()
      .map((board) => ({ id: board.id, spot: board.spot, boards: [board.id], board, ...TILE })),
  ]
  const width = Math.max(
    3 * (TILE.w + GAP),
    1.4 * Math.sqrt(own.reduce((area, { w, h }) => area + (w + GAP) * (h + GAP), 0)),
  )
  const next = { x: 0, y: 0, below: 0 }
  const placed = own.map(({ spot, ...thing }): Region => {
    if (next.x > 0 && next.x + thing.w > width) Object.assign(next, { x: 0, y: next.below + GAP })
    const { x, y } = spot ?? { x: next.x + PADDING, y: next.y + GAP }
    Object.assign(next, { x: next.x + thing.w + GAP, below: Math.max(next.below, next.y + thing.h) })
    return { ...thing, parent, x: parent ? Math.max(x, 8) : x, y: parent ? Math.max(y, 8) : y }
  })
  return [...placed, ...inside]
}
