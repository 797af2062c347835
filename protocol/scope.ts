/** The boards that a caller may know of. With neither field it is all of them. */
export interface Scope {
  /** Of a guest, or of a token for one board. */
  only?: string[]
  /** Other members' private boards. */
  hidden?: string[]
  /** Whom they are hidden from. The worker's list may be an old one, so the workspace makes it again. */
  member?: string
}

export const isInScope = ({ only, hidden }: Scope, board: string): boolean =>
  only ? only.includes(board) : !hidden?.includes(board)
