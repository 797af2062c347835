import type { Sql } from '../../sql.ts'
import type { Announce } from './announcer.ts'

/** The base of a class that owns some of a feature's tables, and tells open tabs when they change. */
export class Store {
  constructor(
    protected readonly sql: Sql,
    protected readonly announce: Announce,
  ) {}
}
