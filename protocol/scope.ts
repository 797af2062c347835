import type { Actor } from './actor.ts'

export type LinkAccess = Required<Pick<Actor, 'role' | 'guest'>>

/** The boards that a caller may know of. With neither field it is all of them. */
export interface Scope {
  /** Of a guest, or of a token for one board. */
  only?: string[]
  /** Other members' private boards. */
  hidden?: string[]
  /** By board, the share link that is the caller's only way into it. */
  links?: Record<string, LinkAccess>
  /** Whom they are hidden from. The worker's list may be an old one, so the workspace makes it again. */
  member?: string
}

export const isInScope = ({ only, hidden }: Scope, board: string): boolean =>
  only ? only.includes(board) : !hidden?.includes(board)

/** A scope without the boards whose link does not allow something. */
export function whereLinksAllow(
  { only, hidden = [], links = {} }: Scope,
  allows: (link: LinkAccess) => boolean,
): Scope {
  const barred = Object.entries(links).flatMap(([board, link]) => (allows(link) ? [] : board))
  return only ? { only: only.filter((board) => !barred.includes(board)) } : { hidden: [...hidden, ...barred] }
}
