import type { Actor } from '../../protocol/actor.ts'
import type { Input } from '../../protocol/operations.ts'
import type { Outcome } from '../../protocol/problem.ts'
import type { ToolServer } from '../board/features/fairies/tool-servers.ts'
import type { BackupEndpointStub, ObjectsEnv } from '../env.ts'
import { withRetries } from '../retry-calls.ts'

/** What a fairy needs to know to find its board. */
export interface FairyIdentity {
  board: string
  actor: Actor
}

/** An operation that a board wants done on itself. */
export type BoardWrite =
  { operation: 'draw'; input: Input<'draw'> } | { operation: 'generateImage'; input: Input<'generateImage'> }

export interface FairyStub {
  wake(identity: FairyIdentity): Promise<void>
  /** If it is at work, has it ask its board whether to go on. */
  interrupt(): Promise<void>
  /** The names of an outside server's tools. */
  probe(server: Omit<ToolServer, 'tools'>): Promise<Outcome<string[]>>
  chore(identity: FairyIdentity, origin: string, chore: BoardWrite, key: string): Promise<Outcome<unknown>>
  forget(): Promise<void>
  /** For a caller that the fairy cannot be waiting on. */
  forgetNow(): Promise<void>
}

/** The board hands a chore over again by itself. */
const REPEATABLE = new Set<string>([
  'wake',
  'interrupt',
  'probe',
  'forget',
  'forgetNow',
] satisfies (keyof FairyStub)[])

export const fairyOf = (
  env: ObjectsEnv,
  board: string,
  id: string,
): FairyStub & { backupEndpoint: BackupEndpointStub } =>
  withRetries(
    () => env.FAIRIES.getByName(`${board}/${id}`),
    (method, args) => (REPEATABLE.has(method) ? args : undefined),
  )
