import { RpcTarget } from 'cloudflare:workers'
import type { Identity } from '../../protocol/identity.ts'
import { type Outcome, Problem, settle } from '../../protocol/problem.ts'
import type { Confirmation, GrantState } from '../board/core/workspace-api.ts'
import type { ObjectsEnv } from '../env.ts'
import type { Caller, IdempotencyStore } from '../idempotency-store.ts'
import type { Sql } from '../sql.ts'
import { type Grant, Grants, type LinkChange, type NewGrant } from './grants.ts'
import { type Attempt, type Cookies, Sessions } from './sessions.ts'
import { GrantLeases } from './grant-leases.ts'

/**
 * Manages links, tokens and sessions. Each change ends with a sweep, so a revocation reaches every board
 * before the reply.
 */
export class Access extends RpcTarget {
  readonly #grants: Grants
  readonly #sessions: Sessions
  readonly #leases: GrantLeases
  readonly #idempotency: IdempotencyStore

  constructor(sql: Sql, env: ObjectsEnv, idempotency: IdempotencyStore) {
    super()
    this.#grants = new Grants(sql)
    this.#sessions = new Sessions(sql, this.#grants)
    this.#leases = new GrantLeases(sql, env, this.#grants)
    this.#idempotency = idempotency
  }

  identify(kind: 'token' | 'session', hash: string): Identity | undefined {
    return this.#grants.identify(kind, hash)
  }

  confirm(grant: string, object: string, isSocket: boolean): Confirmation | undefined {
    return this.#leases.confirm(grant, object, isSocket)
  }

  /** Whether a token exists, even if its board is in the trash. */
  hasToken(hash: string): boolean {
    return this.#grants.withHash('token', hash).length > 0
  }

  stateOf(id: string): GrantState {
    const grant = this.#grants.withId(id)
    if (!grant) return 'ended'
    return this.#grants.isActive(id) && this.#grants.guestOf(grant)?.agents !== false ? 'active' : 'paused'
  }

  peopleOn(_board: string): { id: string; name: string }[] {
    return []
  }

  links(board: string): Grant[] {
    return this.#grants.links(board)
  }

  tokens(): Grant[] {
    return this.#grants.tokens()
  }

  grant(caller: Caller, grant: NewGrant): Promise<Outcome<Grant>> {
    return this.#once(caller, () => this.#grants.add(grant))
  }

  updateLink(caller: Caller, id: string, board: string, change: LinkChange): Promise<Outcome<Grant>> {
    return this.#once(caller, () => this.#grants.updateLink(this.#require(id, board), change))
  }

  revoke(caller: Caller, id: string, board?: string): Promise<Outcome<{ revoked: string }>> {
    return this.#once(caller, () => {
      this.#grants.remove('id', this.#require(id, board).id)
      return { revoked: id }
    })
  }

  signIn(cookies: Cookies, attempt: Attempt): Promise<Outcome<ReturnType<Sessions['signIn']>>> {
    return this.#change(() => this.#sessions.signIn(cookies, attempt))
  }

  follow(cookies: Cookies, linkHash: string): Promise<Outcome<ReturnType<Sessions['follow']>>> {
    return this.#change(() => this.#sessions.follow(cookies, linkHash))
  }

  rename(hash: string, name: string): Identity | undefined {
    this.#grants.rename(hash, name)
    return this.#grants.identify('session', hash)
  }

  /** Ends a browser's session, or all that is granted on one board. */
  async end(column: 'hash' | 'board', value: string): Promise<void> {
    await this.#change(() => this.#grants.remove(column, value))
  }

  sweep(): Promise<void> {
    return this.#leases.sweep()
  }

  /** Finds a link on `board`, or a token if no board is given. */
  #require(id: string, board: string | undefined): Grant {
    const grant = this.#grants.withId(id)
    const kind = board ? 'link' : 'token'
    if (grant?.kind === kind && (!board || grant.board === board)) return grant
    throw new Problem('not_found', `no ${kind} has it. It may be revoked already, or have expired.`, 'id')
  }

  #once<T>(caller: Caller, write: () => T): Promise<Outcome<T>> {
    return this.#change(() => this.#idempotency.once(caller, write))
  }

  #change<T>(write: () => T): Promise<Outcome<T>> {
    return settle(async () => {
      const result = write()
      await this.sweep()
      return result
    })
  }
}
