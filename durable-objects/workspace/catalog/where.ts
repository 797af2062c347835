import { parseSource } from '../../../protocol/links.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import { Problem } from '../../../protocol/problem.ts'
import type { Sql } from '../../sql.ts'
import { type CatalogCaller, IS_LIVE, itemsWhere, placeOf } from './items.ts'

/** The shapes that link to a file, to a folder that holds it, or for a folder to anything in it. */
export function where(sql: Sql, { file }: Input<'where'>, { scope, origin }: CatalogCaller): Output<'where'> {
  const path = file === '.' ? '' : parseSource(file)?.path
  if (path === undefined)
    throw new Problem('bad_input', "give a path from the project's root, such as src/pay.ts.", 'file')
  const isWithin = (inner: string, outer: string): boolean =>
    outer === '' || `${inner}/`.startsWith(`${outer}/`)
  const shapes = itemsWhere(sql, scope, `${IS_LIVE} AND link IS NOT NULL ORDER BY items.board`).filter(
    ({ link }) => {
      const linked = parseSource(link!)?.path
      return linked && (isWithin(linked, path) || isWithin(path, linked))
    },
  )
  return { shapes: shapes.map((item) => ({ ...placeOf(origin, item), link: item.link! })) }
}
