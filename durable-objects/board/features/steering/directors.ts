import { type Actor, FIRST_OWNER, ownAndParentName } from '../../../../protocol/actor.ts'
import { FLOW_ACTOR } from '../../../../protocol/flows.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { FAIRY_ACTOR } from '../../../../protocol/operations/fairies.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { clip, quote } from '../../../../protocol/wording.ts'
import type { Claim } from './agents.ts'
import { Store } from '../../core/store.ts'

/** No member's id. */
const NOBODY = '-'

/** The member on whose authority an actor directs agents. Local mode has none, and there anyone directs any agent. */
export const authorityOf = ({ isLent, member }: Pick<Actor, 'isLent' | 'member'>): string | undefined =>
  isLent ? NOBODY : member

const soleDirectorIn = (claim: Claim | undefined): string | null =>
  claim?.shared === 0 ? claim.member : null

export const mayDirect = (authority: string | null | undefined, claim: Claim | undefined): boolean =>
  !authority || (soleDirectorIn(claim) ?? authority) === authority

/** Whose each agent is, and so who may direct it. An agent may be running on its member's own machine. */
export class Directors extends Store {
  /** The actor as this board knows it. */
  identify(given: Actor): Actor {
    if (given.kind !== 'agent' || given.id === FLOW_ACTOR) return given
    const actor = given.id.startsWith(FAIRY_ACTOR)
      ? { ...given, member: given.member ?? FIRST_OWNER, isShared: true }
      : this.withFreeName(given)
    const othersRequests = `SELECT 1 FROM deliveries INDEXED BY open_deliveries JOIN messages ON n = message
      WHERE outcome IS NULL AND agent IN (?, ?) AND member != ?`
    return actor.isShared
      ? { ...actor, isLent: this.sql.has(othersRequests, ...ownAndParentName(actor), actor.member) }
      : actor
  }

  /** Notes whose a listed agent is. What others sent to its name before that was known is not given to it. */
  claim({
    member,
    memberName,
    isShared = false,
    ...agent
  }: Pick<Actor, 'name' | 'under' | 'member' | 'memberName' | 'isShared'>): void {
    const names = ownAndParentName(agent)
    const update = `UPDATE agents SET member = ?3, member_name = ?4, shared = ?5
      WHERE name IN (?1, ?2) AND (member, member_name, shared) IS NOT (?3, ?4, ?5)`
    if (!member || !this.sql.writes(update, ...names, member, memberName, isShared)) return
    if (!isShared)
      this.sql.exec(
        `UPDATE deliveries SET outcome = 'failed' WHERE outcome IS NULL AND agent IN (?, ?)
         AND EXISTS (SELECT 1 FROM messages WHERE n = message AND member != ?)`,
        ...[...names, member],
      )
    this.announce('agents', 'messages')
  }

  /** The member who alone may direct an agent, unless every editor may. */
  soleDirectorOf(agent: string): string | null {
    return soleDirectorIn(this.claimOn(agent))
  }

  mayDirect(authority: string | null | undefined, agent: string): boolean {
    return mayDirect(authority, this.claimOn(agent))
  }

  refuseUnlessDirector(authority: string | undefined, agent: string): void {
    if (this.mayDirect(authority, agent)) return
    const member = this.claimOn(agent)?.memberName ?? 'another member'
    throw new Problem(
      'forbidden',
      `${quote(agent)} is ${member}'s agent, and only they can direct it. Any editor can stop it.`,
    )
  }

  /** A board knows an agent by its name, so two members' agents of one name would share an inbox. */
  private withFreeName(actor: Actor): Actor {
    const { member, memberName = '', name, under = name } = actor
    const isOthers = (each: string): boolean => (this.claimOn(each)?.member ?? member) !== member
    const worker = name.slice(under.length)
    let lead = under
    for (let n = 1; member && (isOthers(lead) || isOthers(lead + worker)); n++) {
      const suffix = ` (${clip(memberName.replaceAll('/', ' '), 16)}${n > 1 ? ` ${n}` : ''})`
      lead = clip(under, LIMITS.nameLength - suffix.length) + suffix
    }
    return { ...actor, name: lead + worker, under: actor.under && lead }
  }

  private claimOn(agent: string): Claim | undefined {
    return this.sql.first<Claim>(
      'SELECT member, member_name AS memberName, shared FROM agents WHERE name = ?',
      agent,
    )
  }
}
