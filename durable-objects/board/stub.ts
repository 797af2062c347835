import type { BackupEndpointStub, ObjectsEnv, Remote } from '../env.ts'
import type { Board } from './board.ts'
import { withRetries } from '../retry-calls.ts'
import { repeatableOnBoard } from './repeatable.ts'

export type BoardStub = Pick<Board, 'invoke' | 'create' | 'fetch' | 'handlePolling'> &
  Remote<Pick<Board, 'reindex' | 'reviseLink' | 'fairyIds' | 'erase' | 'pause' | 'resume'>> &
  Remote<Pick<Board, 'fillCopy' | 'nameCopy' | 'keepUploads' | 'writeRevision' | 'readRevision'>> & {
    backupEndpoint: BackupEndpointStub
  }
/** `locationHint` counts only at the first call that a board ever gets. */
export const boardOf = (env: ObjectsEnv, id: string, locationHint?: DurableObjectLocationHint): BoardStub =>
  withRetries(() => env.BOARDS.getByName(id, { locationHint }), repeatableOnBoard)
/** Finds a board by its Durable Object id. */
export const boardAt = (env: ObjectsEnv, object: string): Remote<Pick<Board, 'dismiss'>> =>
  withRetries(() => env.BOARDS.get(env.BOARDS.idFromString(object)), repeatableOnBoard)
