import type { Entry } from '../../../../canvas/outline/entry.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { isDiskFull } from '../../../disk.ts'
import { Store } from '../../core/store.ts'
import { isOfFamily } from './change-history.ts'

export type Reading = {
  n: number
  agent: string
  at: number
  clock: number
  operation: string
  total: number
  shapes: string
}

const SHAPES_KEPT = 12

/** Which shapes each agent has been shown. */
export class Readings extends Store {
  /** The same reading of an unchanged board is noted once, so that an agent that polls writes nothing. */
  note({ kind, name }: Actor, operation: string, clock: number, entries: Entry[]): void {
    if (kind !== 'agent' || entries.length === 0 || isDiskFull()) return
    const { sql } = this
    const shapes = JSON.stringify(
      entries.slice(0, SHAPES_KEPT).map(({ id, name }) => ({ id: name, record: id })),
    )
    const [added] = sql.all<{ n: number }>(
      `INSERT INTO readings (agent, at, clock, operation, total, shapes) SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE NOT EXISTS (
         SELECT 1 FROM readings WHERE n = (SELECT max(n) FROM readings WHERE agent = ?1)
           AND (clock, operation, total, shapes) = (?3, ?4, ?5, ?6))
       RETURNING n`,
      ...[name, Date.now(), clock, operation, entries.length, shapes],
    )
    if (!added) return
    sql.exec('DELETE FROM readings WHERE n <= ?', added.n - LIMITS.keptReadings)
    this.announce('receipts')
  }

  /** The readings of an agent and its workers. */
  of(agent: string): Reading[] {
    return this.sql.all<Reading>(`SELECT * FROM readings WHERE ${isOfFamily('agent')}`, agent)
  }

  readers(): string[] {
    return this.sql.values<string>('SELECT DISTINCT agent FROM readings')
  }
}
