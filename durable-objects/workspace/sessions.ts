import type { Identity } from '../../protocol/identity.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { GUEST } from '../../protocol/session.ts'
import type { Sql } from '../sql.ts'
import type { Grants, NewGrant } from './grants.ts'

/** The hashes of the cookie that a browser sent, and of a new one to issue if that cannot be used. */
export interface Cookies {
  held?: string
  fresh: string
}

/** An attempt to sign in as the owner. The worker has compared the secret. */
export interface Attempt {
  name: string
  address: string
  isRight: boolean
}

const MINUTE = 60_000
const DAY = 86_400_000
/** The owner is one person, on however many browsers. */
const OWNER = 'person:owner'

/** Creates browser sessions, by sign-in or by share link. */
export class Sessions {
  constructor(
    private readonly sql: Sql,
    private readonly grants: Grants,
  ) {}

  /** A guest's cookie is replaced at sign-in, to prevent session fixation. */
  signIn({ held, fresh }: Cookies, { name, ...attempt }: Attempt): { identity: Identity; isFresh: boolean } {
    this.checkAttempt(attempt)
    if (held && this.grants.withHash('session', held).some(({ role }) => role === 'owner')) {
      this.grants.rename(held, name)
      return { identity: this.grants.identify('session', held)!, isFresh: false }
    }
    if (held) this.grants.remove('hash', held)
    this.add({ hash: fresh, holder: OWNER, name, role: 'owner', board: null, link: null, expiresAt: null })
    return { identity: this.grants.identify('session', fresh)!, isFresh: true }
  }

  /** Adds a share link's access to a browser's session. Returns undefined if the link is unknown or inactive. */
  follow({ held, fresh }: Cookies, linkHash: string): { board: string; isFresh: boolean } | undefined {
    const [link] = this.grants.withHash('link', linkHash)
    if (!link || !this.grants.isActive(link.id)) return undefined
    this.grants.noteUse(link)
    const own = held ? this.grants.withHash('session', held) : []
    if (!own.some((grant) => grant.link === link.id || grant.role === 'owner')) {
      const { hash, holder, name } = own[0] ?? {
        hash: fresh,
        holder: `person:${crypto.randomUUID()}`,
        name: GUEST,
      }
      const { role, board, expiresAt } = link
      this.add({ hash, holder, name, role, board, expiresAt, link: link.id })
    }
    return { board: link.board!, isFresh: own.length === 0 }
  }

  private add({ expiresAt, ...grant }: Omit<NewGrant, 'id' | 'kind'>): void {
    const end = Math.min(expiresAt ?? Infinity, Date.now() + LIMITS.sessionDays * DAY)
    this.grants.add({ ...grant, id: crypto.randomUUID(), kind: 'session', expiresAt: end })
  }

  /** Rate-limits wrong secrets. A rate-limit binding would not do, since it counts per data centre. */
  private checkAttempt({ address, isRight }: Omit<Attempt, 'name'>): void {
    const { sql } = this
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
}
