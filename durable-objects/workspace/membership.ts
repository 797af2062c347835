import { RpcTarget } from 'cloudflare:workers'
import type { MemberRole } from '../../protocol/actor.ts'
import type { Output } from '../../protocol/operations.ts'
import type { Member } from '../../protocol/operations/members.ts'
import { type Outcome, Problem, settle } from '../../protocol/problem.ts'
import type { Scope } from '../../protocol/scope.ts'
import { quote } from '../../protocol/wording.ts'
import type { Caller } from '../idempotency-store.ts'
import { logAccessChange, readAccessLog } from './access-log.ts'
import type { AccessParts } from './access-parts.ts'
import type { Grant } from './grants.ts'
import { ARTICLES } from './members.ts'

/** What owners do with members and invitations, and each member with their own ways of signing in. */
export class Membership extends RpcTarget {
  readonly #parts: AccessParts

  constructor(parts: AccessParts) {
    super()
    this.#parts = parts
  }

  list(): Member[] {
    return this.#parts.members.list()
  }

  setRole(caller: Caller, id: string, role: MemberRole): Promise<Outcome<{ members: Member[] }>> {
    const { members, leases, once } = this.#parts
    return once(caller, () => {
      members.setRole(caller.actor, id, role)
      leases.expireOfMember(id)
      return { members: members.list() }
    })
  }

  linksOf(id: string): Grant[] {
    return this.#parts.grants.all('link', id)
  }

  remove(caller: Caller, id: string): Promise<Outcome<{ members: Member[] }>> {
    const { members, once } = this.#parts
    return once(caller, () => {
      members.remove(caller.actor, id)
      return { members: members.list() }
    })
  }

  /** An invitation's holder is the member whom it lets back in, if any. */
  invite(
    caller: Caller,
    terms: Pick<Grant, 'id' | 'hash' | 'role' | 'expiresAt'>,
    member?: string,
  ): Promise<Outcome<Grant>> {
    const { sql, members, grants, once } = this.#parts
    const { actor } = caller
    return once(caller, () => {
      const known = member === undefined ? undefined : members.requireOther(member, 'member')
      if (known && known.role !== terms.role)
        throw new Problem(
          'bad_input',
          `${quote(known.name)} is ${ARTICLES[known.role]}. Give that role, or change it first.`,
          'role',
        )
      logAccessChange(
        sql,
        actor.name,
        known ? `invited ${known.name} to sign in again` : `invited ${ARTICLES[terms.role]}`,
      )
      return grants.add({
        ...terms,
        kind: 'invite',
        holder: known?.holder ?? '',
        name: '',
        member: actor.member!,
      })
    })
  }

  invites(): Grant[] {
    return this.#parts.grants.all('invite')
  }

  revokeInvite(caller: Caller, id: string): Promise<Outcome<{ revoked: string }>> {
    const { sql, grants, once } = this.#parts
    return once(caller, () => {
      if (grants.withId(id)?.kind !== 'invite')
        throw new Problem(
          'not_found',
          'no invitation has it. It may have been accepted, or have expired.',
          'id',
        )
      grants.remove('id', id)
      logAccessChange(sql, caller.actor.name, 'took back an invitation')
      return { revoked: id }
    })
  }

  signIns(member: string): Grant[] {
    return (['passkey', 'oidc', 'session'] as const).flatMap((kind) => this.#parts.grants.all(kind, member))
  }

  revokeSignIn(caller: Caller, id: string): Promise<Outcome<{ revoked: string }>> {
    const { sql, grants, once } = this.#parts
    const { actor } = caller
    return once(caller, () => {
      const ended = this.signIns(actor.member!).filter((each) =>
        id === 'others' ? each.kind === 'session' && each.id !== actor.grant : each.id === id,
      )
      if (ended.length === 0 && id !== 'others')
        throw new Problem('not_found', 'none of your sign-ins has it.', 'id')
      for (const { kind, hash } of ended) {
        grants.remove('hash', hash)
        if (kind !== 'session')
          logAccessChange(
            sql,
            actor.name,
            `removed ${kind === 'passkey' ? 'a passkey' : 'their company account'}`,
          )
      }
      return { revoked: id }
    })
  }

  log(scope: Scope, cursor?: string): Promise<Outcome<Output<'listAccessChanges'>>> {
    return settle(() => readAccessLog(this.#parts.sql, scope, cursor))
  }
}
