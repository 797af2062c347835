import type { WorkspaceForBackups } from '../backup/back-up.ts'
import type { WorkspaceForBoards } from '../board/core/workspace-api.ts'
import { type BackupEndpointStub, type ObjectsEnv, type Remote, workspaceAs } from '../env.ts'
import type { Access } from './access.ts'
import type { Workspace } from './workspace.ts'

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

export const workspaceOf = (env: ObjectsEnv): WorkspaceStub =>
  workspaceAs<WorkspaceStub>(env) satisfies WorkspaceForBoards & WorkspaceForBackups
