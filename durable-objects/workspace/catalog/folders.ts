import { LIMITS } from '../../../protocol/limits.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import { UNDO_MINUTES } from '../../../protocol/operations/common.ts'
import { CATEGORIES, type Category, type Folder } from '../../../protocol/operations/library.ts'
import { Problem } from '../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../protocol/wording.ts'
import type { Sql } from '../../sql.ts'

type Row = {
  n: number
  name: string
  parent: string
  category: Category | null
  collapsed: number
  spot: string | null
}

const DAY = 86_400_000

export const spotIn = (json: string | null): Folder['spot'] =>
  json ? (JSON.parse(json) as Folder['spot']) : undefined

export const allFolders = (sql: Sql): Folder[] =>
  sql
    .all<Row>('SELECT * FROM folders ORDER BY name COLLATE NOCASE')
    .map(({ n, name, parent, category, collapsed, spot }) => ({
      ...{ id: `d${n}`, name, parent, category: category ?? undefined },
      ...{ collapsed: collapsed === 1, spot: spotIn(spot) },
    }))

/** A folder's ancestors from the top down, ending with the folder itself. */
function ancestryOf(folders: Folder[], id: string): Folder[] {
  const folder = folders.find((each) => each.id === id)
  return folder ? [...ancestryOf(folders, folder.parent), folder] : []
}

const pathOf = (folders: Folder[], id: string): string =>
  ancestryOf(folders, id)
    .map(({ name }) => name)
    .join('/')

/** Resolves an id or path to a folder's id. The top level is ''. */
export function requireFolder(folders: Folder[], reference: string, field: string): string {
  if (!reference || folders.some(({ id }) => id === reference)) return reference
  const paths = folders.map(({ id }) => pathOf(folders, id))
  const found = folders[paths.findIndex((path) => path.toLowerCase() === reference.toLowerCase())]
  if (found) return found.id
  throw new Problem(
    'not_found',
    `there is no folder ${quote(reference, 200)}.${didYouMean(reference, paths)} createFolder takes a whole path as its name.`,
    field,
  )
}

/** Sets when each card of a board is due for review, by the nearest folder above it that has a category. */
export function updateDueDates(sql: Sql, board: string, folders = allFolders(sql)): void {
  const folder = sql.value<string>('SELECT folder FROM boards WHERE id = ?', board)
  const days =
    CATEGORIES[ancestryOf(folders, folder).findLast(({ category }) => category)?.category ?? 'unreviewed']
  sql.exec(
    `UPDATE items SET due_at = iif(kind = 'card', coalesce(validated_at, created_at) + ?2, NULL)
     WHERE board = ?1 AND due_at IS NOT iif(kind = 'card', coalesce(validated_at, created_at) + ?2, NULL)`,
    board,
    days && days * DAY,
  )
}

function updateDueDatesUnder(sql: Sql, id: string): void {
  const folders = allFolders(sql)
  const inside = [
    id,
    ...folders.flatMap((each) =>
      !id || ancestryOf(folders, each.parent).some((above) => above.id === id) ? each.id : [],
    ),
  ]
  const boards = sql.values<string>(
    'SELECT id FROM boards WHERE NOT deleted AND folder IN (SELECT value FROM json_each(?))',
    JSON.stringify(inside),
  )
  for (const board of boards) updateDueDates(sql, board, folders)
}

/** Validates the folder tree. Call after a change, in its transaction. */
function checkTree(sql: Sql): void {
  const folders = allFolders(sql)
  if (folders.length > LIMITS.folders)
    throw new Problem('too_large', `A library has ${LIMITS.folders} folders at most.`)
  const paths = new Set<string>()
  for (const { id, name, parent } of folders) {
    if (ancestryOf(folders, id).length > LIMITS.folderDepth)
      throw new Problem('too_large', `folders nest ${LIMITS.folderDepth} deep at most.`, 'parent')
    if (name.includes('/'))
      throw new Problem('bad_input', 'a / parts the folders of a path, so a name has none.', 'name')
    const path = `${parent}/${name.toLowerCase()}`
    if (paths.has(path))
      throw new Problem('taken', `two folders there would be called ${quote(name)}.`, 'name')
    paths.add(path)
  }
}

const folderWith = (sql: Sql, id: string): Folder => allFolders(sql).find((each) => each.id === id)!

/** A name with / in it is a path, whose missing folders are made too. */
export function createFolder(sql: Sql, input: Input<'createFolder'>): Folder {
  const folders = allFolders(sql)
  const names = input.name.split('/').flatMap((name) => name.trim() || [])
  if (names.length === 0) throw new Problem('bad_input', 'it has no name in it.', 'name')
  let id = requireFolder(folders, input.parent ?? '', 'parent')
  for (const [i, name] of names.entries()) {
    const isLast = i === names.length - 1
    const known =
      !isLast && folders.find((each) => each.parent === id && each.name.toLowerCase() === name.toLowerCase())
    const insert = 'INSERT INTO folders (name, parent, category) VALUES (?, ?, ?) RETURNING n'
    id = known ? known.id : `d${sql.value<number>(insert, name, id, (isLast && input.category) || null)}`
  }
  checkTree(sql)
  return folderWith(sql, id)
}

export function updateFolder(sql: Sql, { id: reference, ...change }: Input<'updateFolder'>): Folder {
  const folders = allFolders(sql)
  const id = requireFolder(folders, reference, 'id')
  const before = folderWith(sql, id)
  const parent = requireFolder(folders, change.parent ?? before.parent, 'parent')
  if (ancestryOf(folders, parent).some((above) => above.id === id))
    throw new Problem('bad_input', 'a folder cannot go inside itself.', 'parent')
  const {
    name = before.name,
    category = before.category,
    collapsed = before.collapsed,
    spot = parent === before.parent ? before.spot : undefined,
  } = change
  sql.exec(
    "UPDATE folders SET name = ?, parent = ?, category = nullif(?, 'inherited'), collapsed = ?, spot = ? WHERE n = ?",
    ...[name, parent, category, collapsed, JSON.stringify(spot), id.slice(1)],
  )
  checkTree(sql)
  if (parent !== before.parent || category !== before.category) updateDueDatesUnder(sql, id)
  return folderWith(sql, id)
}

type Placed = { n: number; spot: string | null }

interface Removed {
  folder: Placed & { name: string; parent: string; category: string | null; collapsed: number }
  folders: Placed[]
  boards: Placed[]
}

export function restoreFolder(sql: Sql, { id }: Input<'restoreFolder'>): Output<'restoreFolder'> {
  const [row] = sql.all<{ contents: string }>(
    'DELETE FROM removed_folders WHERE id = ? AND at > ? RETURNING contents',
    ...[id, Date.now() - UNDO_MINUTES * 60_000],
  )
  if (!row)
    throw new Problem('not_found', `no folder with it was removed in the last ${UNDO_MINUTES} minutes.`, 'id')
  const { folder, folders, boards } = JSON.parse(row.contents) as Removed
  // Its parent may have been removed since.
  const parent = allFolders(sql).some((each) => each.id === folder.parent) ? folder.parent : ''
  sql.insert('folders', { ...folder, parent })
  for (const { n, spot } of folders)
    sql.exec('UPDATE folders SET parent = ?, spot = ? WHERE n = ? AND parent = ?', id, spot, n, parent)
  for (const { n, spot } of boards)
    sql.exec('UPDATE boards SET folder = ?, spot = ? WHERE n = ? AND folder = ?', id, spot, n, parent)
  checkTree(sql)
  updateDueDatesUnder(sql, id)
  return { restored: id }
}

export function deleteFolder(sql: Sql, input: Input<'deleteFolder'>): Output<'deleteFolder'> {
  const { id, parent } = folderWith(sql, requireFolder(allFolders(sql), input.id, 'id'))
  const contents: Removed = {
    folder: sql.one<Removed['folder']>('SELECT * FROM folders WHERE n = ?', id.slice(1)),
    folders: sql.all<Placed>('SELECT n, spot FROM folders WHERE parent = ?', id),
    boards: sql.all<Placed>('SELECT n, spot FROM boards WHERE folder = ?', id),
  }
  sql.exec('DELETE FROM removed_folders WHERE at <= ?', Date.now() - UNDO_MINUTES * 60_000)
  sql.insert('removed_folders', { id, contents: JSON.stringify(contents), at: Date.now() })
  sql.exec('DELETE FROM folders WHERE n = ?', id.slice(1))
  sql.exec('UPDATE folders SET parent = ?, spot = NULL WHERE parent = ?', parent, id)
  sql.exec('UPDATE boards SET folder = ?, spot = NULL WHERE folder = ?', parent, id)
  checkTree(sql)
  updateDueDatesUnder(sql, parent)
  return { deleted: id }
}
