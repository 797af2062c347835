import { type Actor, hasRole } from './actor.ts'
import type { Contract } from './contract.ts'
import { Problem } from './problem.ts'

/** What a share link lets its guests do and see, beyond its role. */

export type Access = Pick<Actor, 'role'> & { guest?: { agents: boolean } }
export type GuestRules = Pick<Contract, 'directsAgents' | 'notForViewLinks' | 'readsComments'>

/** A link to comment is one too. */
export const hasViewLink = (access: Access): boolean =>
  access.guest !== undefined && !hasRole(access, 'editor')

export const mayReadComments = (access: Access): boolean => !access.guest || hasRole(access, 'commenter')

export const mayDirectAgents = (access: Access): boolean =>
  hasRole(access, 'editor') && access.guest?.agents !== false

/** The caller is shown only what happened after this time. */
export const historyStartOf = (actor: Actor): number =>
  hasViewLink(actor) ? Number.MAX_SAFE_INTEGER : (actor.guest?.since ?? -1)

export const noAgentsForGuest = (): Problem =>
  new Problem(
    'forbidden',
    'Your link does not let you direct agents. Whoever made the link can allow it under Share.',
  )

/** Why a caller's role or link does not cover `what`, if it does not. */
export function refusalOf(
  access: Access,
  what: string,
  rules: GuestRules & Pick<Contract, 'role'>,
): Problem | undefined {
  if (hasRole(access, rules.role)) return refusalOfGuest(access, rules)
  return new Problem(
    'forbidden',
    `${what} needs the role ${rules.role}, and yours is ${access.role}. Ask an owner.`,
  )
}

/** Why a guest's link does not cover an operation, if it does not. */
export function refusalOfGuest(access: Access, rules: GuestRules): Problem | undefined {
  if (rules.readsComments && !mayReadComments(access))
    return new Problem('forbidden', 'A view link does not show comments.')
  if (rules.notForViewLinks && hasViewLink(access))
    return new Problem(
      'forbidden',
      'A view link shows the board as it is now, and not its history or its agents.',
    )
  return rules.directsAgents && access.guest && !mayDirectAgents(access) ? noAgentsForGuest() : undefined
}
