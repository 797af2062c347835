import type { BackupEndpointStub, ObjectsEnv, Remote } from '../env.ts'
import type { Board } from './board.ts'

export type BoardStub = Pick<Board, 'invoke' | 'create' | 'fetch' | 'handlePolling'> &
  Remote<Pick<Board, 'reindex' | 'reviseLink' | 'fairyIds' | 'erase' | 'pause' | 'resume'>> &
  Remote<Pick<Board, 'fillCopy' | 'nameCopy' | 'keepUploads' | 'writeRevision' | 'readRevision'>> & {
    backupEndpoint: BackupEndpointStub
  }
export const boardOf = (env: ObjectsEnv, id: string): BoardStub =>
  env.BOARDS.getByName(id) as unknown as BoardStub
/** Finds a board by its Durable Object id. */
export const boardAt = (env: ObjectsEnv, object: string): Remote<Pick<Board, 'dismiss'>> =>
  env.BOARDS.get(env.BOARDS.idFromString(object)) as unknown as Remote<Board>
