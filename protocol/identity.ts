import type { Actor } from './actor.ts'
import { Problem } from './problem.ts'
import type { Scope } from './scope.ts'

/** A role on one board, or with no `board` on all of them. */
export interface Pass extends Pick<Actor, 'role' | 'grant' | 'guest' | 'member'> {
  board?: string
  /** The private boards that a pass to all boards does not open. */
  hidden?: string[]
}

export const opens = (pass: Pass, board: string): boolean =>
  pass.board ? pass.board === board : !pass.hidden?.includes(board)

/** Whom a cookie or a token stands for. A guest has a pass for each link that they have opened. */
export interface Identity extends Pick<Actor, 'kind' | 'id' | 'name' | 'startedAt' | 'run'> {
  passes: Pass[]
}

/** Its `field` tells it from the refusal of a caller who sent no credential. */
export const accessEnded = (kind: Actor['kind']): Problem =>
  Object.assign(
    new Problem(
      'unauthorized',
      kind === 'agent'
        ? 'This token is wrong, revoked or expired, or its board is in the trash. Ask for a new one, or connect again.'
        : 'Your access has ended: its link was revoked or has expired, its board is in the trash, or you signed out. Ask for a new link, or sign in.',
    ),
    { field: kind === 'agent' ? 'authorization' : 'cookie' },
  )

/** For `Scope.links`. Of several links to a board, the first in `passes` counts. */
export const linksAmong = (passes: Pass[]): Scope['links'] =>
  Object.fromEntries(
    passes
      .toReversed()
      .flatMap(({ board, role, guest }) =>
        board && guest && !passes.some((pass) => !pass.guest && opens(pass, board))
          ? [[board, { role, guest }]]
          : [],
      ),
  )
