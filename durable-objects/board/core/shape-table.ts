import type { TLBinding, TLShape, TLShapeId } from '@tldraw/tlschema'
import { chosenNameOf, handleOf, isHandle, recordIdOf } from '../../../protocol/shape-names.ts'
import type { Changes } from '../../../canvas/schema.ts'
import type { Actor } from '../../../protocol/actor.ts'
import { AMONG, toBlob } from '../../blob.ts'
import type { Sql } from '../../sql.ts'

export type ShapeRow = {
  n: number
  id: TLShapeId
  makerId: string
  maker: string
  changer: string
  madeClock: number
  changedClock: number
}

const COLUMNS =
  'n, id, maker_id AS makerId, maker, changer, made_clock AS madeClock, changed_clock AS changedClock'

/** For a shape that has a row already: a removed one that returns, or one that a copy has reserved, which keeps its maker. */
const BRING_BACK = `ON CONFLICT (id) DO UPDATE SET parent = excluded.parent, page = excluded.page, changer = excluded.changer,
  made_clock = excluded.made_clock, changed_clock = excluded.changed_clock, stale = 1`
const MAKE_ANEW = `${BRING_BACK}, maker_id = iif(made_clock, excluded.maker_id, maker_id), maker = iif(made_clock, excluded.maker, maker)`

/** Where each shape sits, whose it is, and which bindings it has. It is kept by every commit, with no editor. */
export class ShapeTable {
  constructor(private readonly sql: Sql) {}

  /** `pages` gives the page of each shape that is new or has a new parent. With `bringsBack`, a removed shape that returns keeps its maker. */
  apply(
    changes: Changes,
    actor: Actor,
    clock: number,
    pages: Map<TLShapeId, string>,
    bringsBack: boolean,
  ): void {
    const { sql } = this
    const touch = (id: TLShapeId): void => this.touch(id, actor.name, clock)
    const changingPage: [TLShapeId, string][] = []
    const added: TLShape[] = []
    const bindings: TLBinding[] = []
    for (const { before, after } of changes.values()) {
      const record = (after ?? before)!
      if (record.typeName === 'binding') {
        if (after) bindings.push(record)
        else sql.exec('DELETE FROM bindings WHERE id = ?', record.id)
        for (const binding of [before, after]) {
          if (binding?.typeName === 'binding' && !changes.has(binding.fromId)) touch(binding.fromId)
        }
      }
      if (record.typeName !== 'shape') continue
      const page = pages.get(record.id)
      if (before) touch(record.id)
      if (!after) sql.exec('UPDATE shapes SET parent = NULL, page = NULL WHERE id = ?', record.id)
      else if (before && page) {
        sql.exec('UPDATE shapes SET parent = ? WHERE id = ?', record.parentId, record.id)
        changingPage.push([record.id, page])
      } else if (!before) added.push(record)
    }
    sql.insertAll(
      'bindings',
      bindings.map(({ id, fromId, toId }) => ({ id, from_id: fromId, to_id: toId })),
      'ON CONFLICT (id) DO UPDATE SET from_id = excluded.from_id, to_id = excluded.to_id',
    )
    const made = {
      maker_id: actor.id,
      maker: actor.name,
      changer: actor.name,
      made_clock: clock,
      changed_clock: clock,
      stale: 1,
    }
    sql.insertAll(
      'shapes',
      added.map(({ id, parentId }) => ({ id, parent: parentId, page: pages.get(id), ...made })),
      bringsBack ? BRING_BACK : MAKE_ANEW,
    )
    for (const [id, page] of changingPage) {
      sql.exec(
        `WITH RECURSIVE moved (id) AS (SELECT ?1 UNION SELECT shapes.id FROM shapes JOIN moved ON parent = moved.id)
         UPDATE shapes SET page = ?2 WHERE id IN moved AND page != ?2`,
        id,
        page,
      )
    }
  }

  /** Notes who changed a shape, unless a later change is noted already, and that it must be measured again. */
  touch(id: TLShapeId, changer: string, clock: number): void {
    const update = 'UPDATE shapes SET changer = ?1, changed_clock = ?2'
    const where = 'WHERE id = ?3 AND changed_clock <= ?2'
    // Setting `stale` writes its index again, even where it is already set.
    if (!this.sql.writes(`${update} ${where} AND stale`, changer, clock, id))
      this.sql.exec(`${update}, stale = 1 ${where}`, changer, clock, id)
  }

  /** Keeps a copy's handles and makers as they are in the original. Such a row has a `made_clock` of 0. */
  reserve(rows: ShapeRow[]): void {
    const unmade = { made_clock: 0, changed_clock: 0, stale: 0 }
    this.sql.insertAll(
      'shapes',
      rows.map(({ n, id, makerId, maker, changer }) => ({
        n,
        id,
        maker_id: makerId,
        maker,
        changer,
        ...unmade,
      })),
    )
  }

  /** The arrows that have these bindings. */
  arrowsWith(bindings: string[]): TLShapeId[] {
    return this.sql.values<TLShapeId>(`SELECT from_id FROM bindings WHERE id IN ${AMONG}`, toBlob(bindings))
  }

  row(id: TLShapeId): ShapeRow | undefined {
    return this.sql.first<ShapeRow>(`SELECT ${COLUMNS} FROM shapes WHERE id = ?`, id)
  }

  /** The shapes that are on the board now. */
  rows(): ShapeRow[] {
    return this.sql.all<ShapeRow>(`SELECT ${COLUMNS} FROM shapes WHERE page IS NOT NULL ORDER BY n`)
  }

  rowsOn(page: string): ShapeRow[] {
    return this.sql.all<ShapeRow>(`SELECT ${COLUMNS} FROM shapes WHERE page = ? ORDER BY n`, page)
  }

  nameOf(id: TLShapeId): string {
    return chosenNameOf(id) ?? handleOf(this.row(id)!.n)
  }

  /** The shape that has or had a name: an agent's id, a handle, or tldraw's own id. */
  idOf(name: string): TLShapeId | undefined {
    if (isHandle(name)) return this.ids('n = ?', name.slice(1))[0]
    return (this.row(recordIdOf(name)) ?? this.row(name as TLShapeId))?.id
  }

  childIds(parent: string): TLShapeId[] {
    return this.ids('parent = ?', parent)
  }

  count(page?: string): number {
    return this.sql.value<number>('SELECT total(shapes) FROM page_sizes WHERE page = coalesce(?, page)', page)
  }

  staleIds(): TLShapeId[] {
    return this.ids('stale = 1')
  }

  markAllStale(): void {
    this.sql.exec('UPDATE shapes SET stale = 1 WHERE page IS NOT NULL')
  }

  /** Sets `stale` on the shapes last changed between two clocks, both included. */
  markStale(from: number, to: number): void {
    this.sql.exec('UPDATE shapes SET stale = 1 WHERE stale = 0 AND changed_clock BETWEEN ? AND ?', from, to)
  }

  /** Clears `stale` on these shapes, except any that has changed after the clock. */
  markIdsMeasured(ids: TLShapeId[], clock: number): void {
    this.sql.exec(
      `UPDATE shapes SET stale = 0 WHERE id IN ${AMONG} AND changed_clock <= ?`,
      toBlob(ids),
      clock,
    )
  }

  /** Clears `stale` on the shapes last changed between two clocks, both included. */
  markMeasured(from: number, to: number): void {
    this.sql.exec('UPDATE shapes SET stale = 0 WHERE stale = 1 AND changed_clock BETWEEN ? AND ?', from, to)
  }

  private ids(where: string, ...bindings: string[]): TLShapeId[] {
    return this.sql.values<TLShapeId>(`SELECT id FROM shapes WHERE ${where}`, ...bindings)
  }
}
