import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { type Actor, ROLES } from '../../protocol/actor.ts'
import type { Contract } from '../../protocol/contract.ts'
import { type GuestRules, mayDirectAgents, refusalOf } from '../../protocol/guests.ts'
import { linksAmong, opens, type Pass } from '../../protocol/identity.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { isInScope, type Scope } from '../../protocol/scope.ts'
import type { RequestContext } from './identify.ts'

export interface Admission {
  actor: Actor
  /** The board's id or its exact title; empty if the call names none. */
  board: string
  scope: Scope
}

type Needs = Pick<Contract, 'role' | 'personOnly' | 'agentOnly' | 'allBoards'> & GuestRules

/** Of two passes to one board, the one that allows more comes first. */
const byRights = (a: Pass, b: Pass): number =>
  ROLES.indexOf(b.role) - ROLES.indexOf(a.role) ||
  Number(mayDirectAgents(b)) - Number(mayDirectAgents(a)) ||
  (a.guest?.since ?? 0) - (b.guest?.since ?? 0)

function scopeOfPasses(passes: Pass[]): Scope {
  const named = [...new Set(passes.flatMap(({ board }) => board ?? []))]
  const general = passes.find(({ board }) => !board)
  if (!general) return { only: named }
  const { hidden, member } = general
  return named.length > 0 ? { hidden: hidden?.filter((id) => !named.includes(id)) } : { hidden, member }
}

/** Decides in which role the caller acts, and refuses if that is not enough for `what`. */
export async function admit(
  { env, identity }: RequestContext,
  what: string,
  needs: Needs,
  reference = '',
): Promise<Admission> {
  const { passes: all, ...who } = identity
  const general = all.find(({ board }) => !board)
  // A link that a member has opened adds nothing to what they may do with the library.
  const passes = general && needs.allBoards ? [general] : all
  const scope = { ...scopeOfPasses(passes), links: linksAmong(passes.toSorted(byRights)) }
  // The id of a board that is out of reach is looked up as a title, so the refusal is that of any unknown board.
  const board =
    reference && !isInScope(scope, reference)
      ? unwrap(await workspaceOf(env).find(reference, scope))
      : reference
  const best =
    (!board && general) || passes.filter((pass) => !board || opens(pass, board)).toSorted(byRights)[0]!
  const actor: Actor = { ...who, role: best.role, grant: best.grant, guest: best.guest, member: best.member }

  if (needs.personOnly && actor.kind !== 'person')
    throw new Problem('forbidden', `Only a person may call ${what}; an agent cannot.`)
  if (needs.agentOnly && actor.kind !== 'agent')
    throw new Problem('forbidden', `Only an agent may call ${what}. A person sends and lists messages.`)
  const refusal = refusalOf(actor, what, needs)
  if (refusal) throw refusal
  if (needs.allBoards && scope.only)
    throw new Problem('forbidden', `${what} needs access to all boards, and yours is limited. Ask an owner.`)
  // A member's own role does not reach a private board that a link opens to them.
  return { actor, board, scope: board && best === general ? scopeOfPasses([general]) : scope }
}
