import { RpcTarget } from 'cloudflare:workers'
import { FIRST_OWNER, hasRole } from '../../protocol/actor.ts'
import { accessEnded, type Identity } from '../../protocol/identity.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { type Outcome, Problem, settle, unwrap } from '../../protocol/problem.ts'
import { GUEST, type Invitation, type OidcRefusal } from '../../protocol/session.ts'
import type { Caller } from '../idempotency-store.ts'
import type { Sql } from '../sql.ts'
import { logAccessChange } from './access-log.ts'
import type { AccessParts } from './access-parts.ts'
import { isHiddenFrom } from './board-privacy.ts'
import type { Grant, NewGrant } from './grants.ts'

/** A browser that is signing in. */
export interface Browser {
  /** The hash of the cookie that it sent. */
  held?: string
  /** The hash of a new cookie, to issue if that cannot be used. */
  fresh: string
  /** Such as "Firefox on Linux". */
  label: string
}

export interface SignedIn {
  identity: Identity
  /** Whether the browser needs the new cookie. */
  isFresh: boolean
}

/** An attempt to sign in as the first owner. The worker has compared the secret. */
export interface Attempt {
  name: string
  address: string
  isRight: boolean
}

/** A person as the company's provider vouches for them. */
export interface Account {
  hash: string
  email: string
  name: string
}

const MINUTE = 60_000
const DAY = 86_400_000

/** Starts browser sessions: by the secret, an invitation, a passkey, a company account or a share link. */
export class Sessions extends RpcTarget {
  readonly #parts: AccessParts

  constructor(parts: AccessParts) {
    super()
    this.#parts = parts
  }

  bySecret(browser: Browser, { name, ...attempt }: Attempt): Promise<Outcome<SignedIn>> {
    const { sql, members, change } = this.#parts
    return change(() => {
      checkAttempt(sql, attempt)
      sql.exec("UPDATE grants SET name = ? WHERE id = ? AND name = 'Owner'", name, FIRST_OWNER)
      return this.#start(browser, members.require(FIRST_OWNER), name)
    })
  }

  describeInvite(hash: string): Promise<Outcome<Invitation>> {
    return settle(() => {
      const { invite, known } = this.#requireInvite(hash)
      return { by: invite.memberName!, role: (known ?? invite).role, name: known?.name }
    })
  }

  byInvite(browser: Browser, hash: string, name: string): Promise<Outcome<SignedIn>> {
    const { sql, grants, members, change } = this.#parts
    return change(() => {
      const { invite, known } = this.#requireInvite(hash)
      const member = known ?? members.add(name, invite.role, `invited by ${invite.memberName}`)
      if (known) logAccessChange(sql, known.name, `signed in again, invited by ${invite.memberName}`)
      grants.remove('id', invite.id)
      return this.#start(browser, member)
    })
  }

  /** With `linkTo`, the account becomes another way in for that member. Gives the reason if it is refused. */
  byAccount(
    browser: Browser,
    { hash, email, name }: Account,
    linkTo?: string,
  ): Promise<Outcome<SignedIn | OidcRefusal>> {
    const { sql, grants, members, change } = this.#parts
    return change(() => {
      const [known] = grants.withHash('oidc', hash)
      if (known && !known.member && !linkTo) return 'removed'
      if (known?.member && linkTo && known.member !== linkTo) return 'taken'
      const id = linkTo ?? known?.member
      const member = id ? members.require(id) : members.add(name, 'editor', `by the company account ${email}`)
      if (linkTo && !known?.member) logAccessChange(sql, member.name, `added the company account ${email}`)
      grants.remove('hash', hash)
      const { holder, role } = member
      grants.noteUse(
        grants.add({
          kind: 'oidc',
          hash,
          holder,
          name: email,
          role,
          member: member.id,
          createdAt: known?.createdAt,
        }),
      )
      return this.#start(browser, member)
    })
  }

  /** Stores what a passkey is about to sign. `member` is given if it is a new passkey of theirs. */
  async keepChallenge(hash: string, member: string | null): Promise<void> {
    const { grants, change } = this.#parts
    const expiresAt = Date.now() + 5 * MINUTE
    unwrap(
      await change(() =>
        grants.add({ kind: 'challenge', hash, holder: '', name: '', role: 'viewer', member, expiresAt }),
      ),
    )
  }

  /** A challenge works once. */
  useChallenge(hash: string, member: string | null): boolean {
    const { grants } = this.#parts
    const [challenge] = grants.withHash('challenge', hash)
    if (challenge) grants.remove('id', challenge.id)
    return challenge?.member === member
  }

  addPasskey(caller: Caller, { label }: Browser, hash: string, data: string): Promise<Outcome<void>> {
    const { sql, grants, once } = this.#parts
    const { id: holder, name, role, member } = caller.actor
    return once(caller, () => {
      if (this.passkey(hash)) throw new Problem('taken', 'This server has that passkey already.')
      grants.add({ kind: 'passkey', hash, holder, name: label, role, member: member!, data })
      logAccessChange(sql, name, 'added a passkey')
    })
  }

  passkey(hash: string): Grant | undefined {
    return this.#parts.grants.withHash('passkey', hash)[0]
  }

  /** The worker has checked the signature. `data` has the passkey's new count of uses. */
  byPasskey(browser: Browser, hash: string, data: string): Promise<Outcome<SignedIn>> {
    const { sql, grants, members, change } = this.#parts
    return change(() => {
      const passkey = this.passkey(hash)
      if (!passkey) throw accessEnded('person')
      sql.exec('UPDATE grants SET data = ? WHERE id = ?', data, passkey.id)
      grants.noteUse(passkey)
      return this.#start(browser, members.require(passkey.member!))
    })
  }

  /** Adds a share link's access to a browser's session. Gives undefined if the link is unknown or inactive. */
  byLink(
    { held, fresh }: Browser,
    linkHash: string,
  ): Promise<Outcome<{ board: string; isFresh: boolean } | undefined>> {
    const { sql, grants, change } = this.#parts
    return change(() => {
      const [link] = grants.withHash('link', linkHash)
      if (!link?.isActive) return undefined
      grants.noteUse(link)
      const { role, board, member, expiresAt } = link
      const own = held ? grants.withHash('session', held) : []
      const isEnough = (grant: Grant): boolean =>
        grant.link
          ? grant.link === link.id
          : hasRole(grant, role) && !isHiddenFrom(sql, grant.member!, board!)
      if (!own.some(isEnough)) {
        const { hash, holder, name } = own[0] ?? {
          hash: fresh,
          holder: `person:${crypto.randomUUID()}`,
          name: GUEST,
        }
        this.#add({ hash, holder, name, role, board, member, expiresAt, link: link.id })
      }
      return { board: board!, isFresh: own.length === 0 }
    })
  }

  rename(hash: string, name: string): Identity | undefined {
    this.#parts.grants.rename(hash, name)
    return this.#parts.grants.identify('session', hash)
  }

  /** Anyone else's cookie is replaced, to prevent session fixation. */
  #start({ held, fresh, label }: Browser, member: Grant, name?: string): SignedIn {
    const { grants } = this.#parts
    const { id, holder, role } = member
    if (held && grants.withHash('session', held).some((each) => !each.link && each.member === id)) {
      if (name) grants.rename(held, name)
      return { identity: grants.identify('session', held)!, isFresh: false }
    }
    if (held) grants.remove('hash', held)
    this.#add({ hash: fresh, holder, name: name ?? member.name, role, member: id, data: label })
    return { identity: grants.identify('session', fresh)!, isFresh: true }
  }

  #add({ expiresAt, ...grant }: Omit<NewGrant, 'kind'>): void {
    const end = Math.min(expiresAt ?? Infinity, Date.now() + LIMITS.sessionDays * DAY)
    this.#parts.grants.add({ ...grant, kind: 'session', expiresAt: end })
  }

  #requireInvite(hash: string): { invite: Grant; known?: Grant } {
    const { grants, members } = this.#parts
    const [invite] = grants.withHash('invite', hash)
    if (!invite)
      throw new Problem(
        'unauthorized',
        'This invitation has been used, was taken back, has expired or is cut short. Ask an owner for a new one.',
      )
    return {
      invite,
      known: invite.holder ? members.require(invite.holder.replace('person:', '')) : undefined,
    }
  }
}

/** Rate-limits wrong secrets. A rate-limit binding would not do, since it counts per data centre. */
function checkAttempt(sql: Sql, { address, isRight }: Omit<Attempt, 'name'>): void {
  sql.exec('DELETE FROM wrong_secrets WHERE at <= ?', Date.now() - MINUTE)
  const { own, inAll } = sql.one<{ own: number; inAll: number }>(
    'SELECT total(address = ?) AS own, count(*) AS inAll FROM wrong_secrets',
    address,
  )
  if (own >= LIMITS.wrongSecrets || inAll >= LIMITS.wrongSecretsInAll)
    throw new Problem(
      'rate_limited',
      'Too many wrong secrets have been tried. Wait a minute, then try again.',
    )
  if (isRight) return
  sql.insert('wrong_secrets', { address, at: Date.now() })
  throw new Problem('unauthorized', "That is not this server's secret. It is what OWNER_SECRET was set to.")
}
