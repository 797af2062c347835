import { accessEnded } from '../../protocol/identity.ts'
import { type Outcome, settle } from '../../protocol/problem.ts'
import { type ObjectsEnv } from '../env.ts'
import { type Caller, type IdempotencyStore } from '../idempotency-store.ts'
import { type Sql } from '../sql.ts'
import { GrantLeases } from './grant-leases.ts'
import { Grants } from './grants.ts'
import { Members } from './members.ts'

/** What the workspace's three objects for access share. */
export interface AccessParts {
  sql: Sql
  grants: Grants
  members: Members
  leases: GrantLeases
  /** Ends with a sweep, so that a revocation reaches every board before the reply. */
  change<T>(write: () => T): Promise<Outcome<T>>
  /** A change in one transaction, under the caller's idempotency key. */
  once<T>(caller: Caller, write: () => T): Promise<Outcome<T>>
}

export function createAccessParts(sql: Sql, env: ObjectsEnv, idempotency: IdempotencyStore): AccessParts {
  const grants = new Grants(sql)
  const leases = new GrantLeases(sql, env, grants)
  const change = <T>(write: () => T): Promise<Outcome<T>> =>
    settle(async () => {
      const result = write()
      await leases.sweep()
      return result
    })
  const once = <T>({ actor, key }: Caller, write: () => T): Promise<Outcome<T>> =>
    change(() => {
      // The worker let the call in a moment ago. What it grants must not outlive a change since then.
      if (grants.withId(actor.grant!)?.role !== actor.role) throw accessEnded(actor.kind)
      return idempotency.once({ actor, key }, write)
    })
  return { sql, grants, members: new Members(sql, grants), leases, change, once }
}
