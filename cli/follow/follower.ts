import type { Connection } from '../connection.ts'
import type { Board } from './board.ts'
import type { Roots } from './listing.ts'
import type { FailureBackoff } from './failure-backoff.ts'

export interface Event {
  event: 'created' | 'updated' | 'renamed' | 'deleted' | 'released'
  path: string
  id: string
  /** The path that the card had before. */
  from?: string
  repairs?: string[]
}

/** The state kept from one pass over the files to the next. */
export interface Follower {
  connection: Connection
  board: Board
  roots: Roots
  /** SQL, Compose and Kubernetes files are drawn as diagrams too. */
  drawsSources: boolean
  /** The stamp of each file when its card was last known to be current. */
  seen: Map<string, string>
  /** Cards that someone has removed, or has told to follow nothing. */
  absent: Set<string>
  backoff: FailureBackoff
  tell(event: Event): void
}
