import { RpcTarget } from 'cloudflare:workers'
import type { Actor } from '../../protocol/actor.ts'
import { mayDirectAgents } from '../../protocol/guests.ts'
import type { Identity } from '../../protocol/identity.ts'
import { type Outcome, Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import type { Confirmation, GrantState, Visit } from '../board/core/workspace-api.ts'
import type { Caller } from '../idempotency-store.ts'
import { logAccessChange } from './access-log.ts'
import type { AccessParts } from './access-parts.ts'
import { isHiddenFrom, privacyOf } from './board-privacy.ts'
import type { Grant, LinkChange, NewGrant } from './grants.ts'
import { ARTICLES } from './members.ts'

const nounOf = ({ kind, name }: Pick<Grant, 'kind' | 'name'>): string =>
  name ? `the ${kind} ${quote(name)}` : `a ${kind}`

/** Says whom a secret stands for, and manages links and tokens. */
export class Access extends RpcTarget {
  readonly #parts: AccessParts

  constructor(parts: AccessParts) {
    super()
    this.#parts = parts
  }

  identify(kind: 'token' | 'session', hash: string): Identity | undefined {
    return this.#parts.grants.identify(kind, hash)
  }

  confirm(grant: string, visit: Visit): Confirmation | 'hidden' | undefined {
    return this.#parts.leases.confirm(grant, visit)
  }

  /** Whether a token exists, even if its board is in the trash. */
  hasToken(hash: string): boolean {
    return this.#parts.grants.withHash('token', hash).length > 0
  }

  stateOf(id: string, visit: Visit): GrantState {
    if (!this.#parts.grants.withId(id)) return 'ended'
    const terms = this.confirm(id, visit)
    return terms && terms !== 'hidden' && mayDirectAgents(terms) ? 'active' : 'paused'
  }

  peopleOn(board: string): { id: string; name: string }[] {
    return this.#parts.members.on(board).map(({ holder, name }) => ({ id: holder, name }))
  }

  /** The links or tokens that are the actor's to manage, of one board or of all. */
  list(actor: Actor, kind: 'link' | 'token', board?: string): Grant[] {
    const { grants } = this.#parts
    return (board ? grants.links(board) : grants.all(kind)).filter((grant) => this.#mayManage(actor, grant))
  }

  grant(caller: Caller, terms: NewGrant): Promise<Outcome<Grant>> {
    const { sql, grants, once } = this.#parts
    return once(caller, () => {
      const privacy = terms.kind === 'link' && privacyOf(sql, terms.board!)
      if (privacy && privacy.isPrivate && privacy.maker !== terms.member)
        throw new Problem('forbidden', 'Only its maker makes links to a private board.')
      const text = `made ${nounOf(terms)} for ${ARTICLES[terms.role]}${terms.agents ? ' who directs agents' : terms.shared ? ', shared' : ''}`
      logAccessChange(sql, caller.actor.name, text, terms.board)
      return grants.add(terms)
    })
  }

  updateLink(caller: Caller, id: string, board: string, change: LinkChange): Promise<Outcome<Grant>> {
    const { sql, grants, members, once } = this.#parts
    return once(caller, () => {
      const link = grants.updateLink(this.#require(caller.actor, id, board), change)
      if (link.role !== 'viewer' && members.require(link.member!).role === 'viewer')
        throw new Problem(
          'forbidden',
          'Its maker is a viewer, and a link allows no more than its maker may do.',
        )
      // Its guests direct the agents of its maker.
      if (change.agents && link.member !== caller.actor.member)
        throw new Problem(
          'forbidden',
          `Only ${quote(link.memberName!)}, who made the link, can let its guests direct agents.`,
        )
      if (change.role !== undefined || change.agents !== undefined)
        logAccessChange(
          sql,
          caller.actor.name,
          `changed ${nounOf(link)} to be for ${ARTICLES[link.role]}${link.agents ? ' who directs agents' : ''}`,
          board,
        )
      return link
    })
  }

  revoke(caller: Caller, id: string, board?: string): Promise<Outcome<{ revoked: string }>> {
    const { sql, grants, once } = this.#parts
    return once(caller, () => {
      const grant = this.#require(caller.actor, id, board)
      grants.remove('id', id)
      logAccessChange(sql, caller.actor.name, `revoked ${nounOf(grant)}`, grant.board)
      return { revoked: id }
    })
  }

  /** Ends a browser's session, or all that is granted on one board. */
  async end(column: 'hash' | 'board', value: string): Promise<void> {
    await this.#parts.change(() => this.#parts.grants.remove(column, value))
  }

  sweep(): Promise<void> {
    return this.#parts.leases.sweep()
  }

  /** Their own. An owner also manages all that are not for a board hidden from them, and a board's maker its links. */
  #mayManage({ member, role }: Actor, { kind, board, ...grant }: Grant): boolean {
    const { sql } = this.#parts
    if (grant.member === member) return true
    if (role === 'owner') return !board || !isHiddenFrom(sql, member!, board)
    return kind === 'link' && sql.has('SELECT 1 FROM boards WHERE id = ? AND maker = ?', board, member)
  }

  /** Finds a link on `board`, or a token if no board is given. */
  #require(actor: Actor, id: string, board: string | undefined): Grant {
    const grant = this.#parts.grants.withId(id)
    const kind = board ? 'link' : 'token'
    if (grant?.kind === kind && (!board || grant.board === board) && this.#mayManage(actor, grant))
      return grant
    throw new Problem(
      'not_found',
      `no ${kind} of yours has it. It may be revoked already, or have expired.`,
      'id',
    )
  }
}
