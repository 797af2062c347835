import type { Actor } from '../protocol/actor.ts'
import type { Input } from '../protocol/operations.ts'
import type { Outcome } from '../protocol/problem.ts'
import type { BackupEndpoint } from './backup/backup-endpoint.ts'
import type { Board } from './board/board.ts'
import type { ToolServer } from './board/fairies/tool-servers.ts'
import type { ModelSettings } from './models/settings.ts'
import { naming } from './naming.ts'
import type { Access } from './workspace/access.ts'
import type { Workspace } from './workspace/workspace.ts'

export interface ObjectsEnv extends ModelSettings {
  ASSETS: Fetcher
  UPLOADS: R2Bucket
  BOARDS: DurableObjectNamespace
  WORKSPACE: DurableObjectNamespace
  FAIRIES: DurableObjectNamespace
  /** On a local server, says whether its disk is full. */
  DISK?: Fetcher
  /** Private origins that the server may call. */
  OUTBOUND_ALLOW?: string
  /** The model tokens that all boards together may use in a day. */
  DAILY_TOKENS?: string
}

/** An object's methods as a caller sees them. Cloudflare's own stub type cannot follow tldraw's records. */
type Remote<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never
}

export type BackupEndpointStub = Remote<BackupEndpoint>
export type BoardStub = Pick<Board, 'invoke' | 'create' | 'fetch' | 'line'> &
  Remote<Pick<Board, 'reindex' | 'reviseLink' | 'fairyIds' | 'erase' | 'pause' | 'resume'>> & {
    backupEndpoint: BackupEndpointStub
  }
export type WorkspaceStub = Remote<
  Pick<
    Workspace,
    | 'list'
    | 'find'
    | 'create'
    | 'report'
    | 'remove'
    | 'boardIds'
    | 'restore'
    | 'lastRestore'
    | 'cancelCall'
    | 'isCancelled'
    | 'backupPlan'
    | 'checkTokens'
    | 'spendTokens'
  >
> &
  Pick<Workspace, 'callCatalog'> & {
    access: Remote<Access>
    backupEndpoint: BackupEndpointStub
  }

export const boardOf = (env: ObjectsEnv, id: string): BoardStub =>
  env.BOARDS.getByName(id) as unknown as BoardStub
/** By the id that Cloudflare knows its object by. */
export const boardAt = (env: ObjectsEnv, object: string): Remote<Pick<Board, 'dismiss'>> =>
  env.BOARDS.get(env.BOARDS.idFromString(object)) as unknown as Remote<Board>
export const workspaceOf = (env: ObjectsEnv): WorkspaceStub =>
  naming('workspace', env.WORKSPACE.getByName('workspace') as unknown as WorkspaceStub)

/** What a fairy needs to know to find its board. */
export interface Summons {
  board: string
  actor: Actor
}

/** An operation that a board wants done on itself. */
export type Chore =
  { operation: 'draw'; input: Input<'draw'> } | { operation: 'generateImage'; input: Input<'generateImage'> }

export interface FairyStub {
  wake(summons: Summons): Promise<void>
  /** The names of an outside server's tools. */
  probe(server: Omit<ToolServer, 'tools'>): Promise<Outcome<string[]>>
  chore(summons: Summons, origin: string, chore: Chore, key: string): Promise<Outcome<unknown>>
  forget(): Promise<void>
  /** For a caller that the fairy cannot be waiting on. */
  forgetNow(): Promise<void>
}

export const fairyOf = (
  env: ObjectsEnv,
  board: string,
  id: string,
): FairyStub & { backupEndpoint: BackupEndpointStub } =>
  env.FAIRIES.getByName(`${board}/${id}`) as unknown as FairyStub & { backupEndpoint: BackupEndpointStub }
