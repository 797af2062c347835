import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { type Actor, hasRole, ROLES } from '../../protocol/actor.ts'
import type { Contract } from '../../protocol/contract.ts'
import { type GuestRules, mayDirectAgents, refusalOfGuest } from '../../protocol/guests.ts'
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
  return general ? { hidden: general.hidden?.filter((id) => !named.includes(id)) } : { only: named }
}

/** Decides in which role the caller acts, and refuses if that is not enough for `what`. */
export async function admit(
  { env, identity }: RequestContext,
  what: string,
  needs: Needs,
  reference = '',
): Promise<Admission> {
  const { passes, ...who } = identity
  const scope = { ...scopeOfPasses(passes), links: linksAmong(passes.toSorted(byRights)) }
  // The id of a board that is out of reach is looked up as a title, so the refusal is that of any unknown board.
  const board =
    reference && !isInScope(scope, reference)
      ? unwrap(await workspaceOf(env).find(reference, scope))
      : reference
  const [best] = passes.filter((pass) => !board || opens(pass, board)).toSorted(byRights)
  const actor: Actor = { ...who, role: best!.role, grant: best!.grant, guest: best!.guest }

  if (needs.personOnly && actor.kind !== 'person')
    throw new Problem('forbidden', `Only a person may call ${what}; an agent cannot.`)
  if (needs.agentOnly && actor.kind !== 'agent')
    throw new Problem('forbidden', `Only an agent may call ${what}. A person sends and lists messages.`)
  if (!hasRole(actor, needs.role))
    throw new Problem(
      'forbidden',
      `${what} needs the role ${needs.role}, and yours is ${actor.role}. Ask the server's owner.`,
    )
  if (needs.allBoards && scope.only)
    throw new Problem(
      'forbidden',
      `${what} needs access to all boards, and yours is limited. Ask the server's owner.`,
    )
  const refusal = refusalOfGuest(actor, needs)
  if (refusal) throw refusal
  // A member's own role does not reach a private board that a link opens to them.
  return { actor, board, scope: board && !best!.board ? { hidden: best!.hidden } : scope }
}
