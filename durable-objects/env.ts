import type { Board } from './board/board.ts'
import type { Access } from './workspace/access.ts'
import type { Workspace } from './workspace/workspace.ts'

export interface ObjectsEnv {
  ASSETS: Fetcher
  BOARDS: DurableObjectNamespace
  WORKSPACE: DurableObjectNamespace
  /** Private origins that the server may call. */
  OUTBOUND_ALLOW?: string
  MODEL_BASE_URL?: string
}

/** An object's methods as a caller sees them. Cloudflare's own stub type cannot follow tldraw's records. */
type Remote<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never
}

export type BoardStub = Pick<Board, 'invoke' | 'create' | 'fetch'>
export type WorkspaceStub = Remote<Pick<Workspace, 'list' | 'find' | 'create' | 'report' | 'remove'>> & {
  access: Remote<Access>
}

export const boardOf = (env: ObjectsEnv, id: string): BoardStub =>
  env.BOARDS.getByName(id) as unknown as BoardStub
/** By the id that Cloudflare knows its object by. */
export const boardAt = (env: ObjectsEnv, object: string): Remote<Pick<Board, 'dismiss'>> =>
  env.BOARDS.get(env.BOARDS.idFromString(object)) as unknown as Remote<Board>
export const workspaceOf = (env: ObjectsEnv): WorkspaceStub =>
  env.WORKSPACE.getByName('workspace') as unknown as WorkspaceStub
