import { LIMITS } from '../../../protocol/limits.ts'
import { namesOf } from '../../../protocol/lists.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import { Problem } from '../../../protocol/problem.ts'
import { count, quote, someQuoted } from '../../../protocol/wording.ts'
import type { Sql } from '../../sql.ts'

/** The kinds of relation: four built in, plus custom ones that all boards share. */

type Kinds = Output<'listKinds'>
type Kind = Kinds['kinds'][number]

export const listKinds = (sql: Sql): Kinds => ({
  kinds: sql
    .all<{ name: string; meaning: string; flags: number; is_built_in: number }>(
      'SELECT * FROM kinds ORDER BY rowid',
    )
    .map(({ name, meaning, flags, is_built_in }) => ({
      name,
      meaning,
      flags: flags === 1,
      builtIn: is_built_in === 1,
    })),
})

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, '')
export const findKind = ({ kinds }: Kinds, name: string): Kind | undefined =>
  kinds.find((kind) => plain(kind.name) === plain(name))

export function requireKind(sql: Sql, name: string, field: string): Kind {
  const all = listKinds(sql)
  const kind = findKind(all, name)
  if (kind) return kind
  const names = someQuoted(namesOf(all.kinds), 20)
  throw new Problem('bad_input', `${quote(name)} is no kind. They are ${names}; setKind adds one.`, field)
}

function refuseBuiltIn(kind: Kind | undefined): void {
  if (kind?.builtIn)
    throw new Problem('bad_input', `${quote(kind.name)} is built in, and stays as it is.`, 'name')
}

export function setKind(sql: Sql, input: Input<'setKind'>): Kinds {
  const all = listKinds(sql)
  const known = findKind(all, input.name)
  refuseBuiltIn(known)
  if (!known && all.kinds.length >= LIMITS.relationKinds)
    throw new Problem('too_large', `The template has ${LIMITS.relationKinds} kinds at most.`)
  const { meaning = known?.meaning ?? '', flags = known?.flags ?? false } = input
  const { name } = known ?? input
  sql.exec(
    'INSERT INTO kinds (name, meaning, flags, is_built_in) VALUES (?1, ?2, ?3, 0) ON CONFLICT DO UPDATE SET meaning = ?2, flags = ?3',
    name,
    meaning,
    flags,
  )
  if (!flags) sql.exec('UPDATE relations SET is_changed = 0 WHERE is_changed AND kind = ?', name)
  return listKinds(sql)
}

export function removeKind(sql: Sql, { name }: Input<'removeKind'>): Kinds {
  const kind = requireKind(sql, name, 'name')
  refuseBuiltIn(kind)
  const isHeld =
    'EXISTS (SELECT 1 FROM items WHERE items.board = relations.board AND items.record = relations.record AND NOT is_gone)'
  const n = sql.value<number>(`SELECT count(*) FROM relations WHERE kind = ? AND ${isHeld}`, kind.name)
  if (n > 0) throw new Problem('taken', `it is the kind of ${count(n, 'relation')}.`, 'name')
  sql.exec('DELETE FROM kinds WHERE name = ?', kind.name)
  return listKinds(sql)
}
