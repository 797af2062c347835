import type { ObjectsEnv } from '../../env.ts'
import type { IdempotencyStore } from '../../idempotency-store.ts'
import type { SerialQueue } from '../../serial-queue.ts'
import type { Sql } from '../../sql.ts'
import type { Access } from '../access.ts'
import type { Library } from '../library.ts'

/** What the jobs that copy and delete a board use of the workspace. */
export interface BoardJobDeps {
  env: ObjectsEnv
  sql: Sql
  library: Library
  access: Access
  idempotency: IdempotencyStore
  /** Boards are listed and taken off the list one at a time. */
  serialQueue: SerialQueue
}
