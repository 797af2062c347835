import type { DurableObject } from 'cloudflare:workers'
import type { WorkspaceForBoards } from '../board/core/workspace-api.ts'
import { type ObjectsEnv, type Remote, workspaceAs } from '../env.ts'
import type { Access } from './access.ts'
import type { Jobs } from './jobs/jobs.ts'
import type { Membership } from './membership.ts'
import type { Sessions } from './sessions.ts'
import type { Workspace } from './workspace.ts'

export type WorkspaceStub = Remote<
  Omit<Workspace, keyof DurableObject | 'access' | 'sessions' | 'membership' | 'jobs' | 'callCatalog'>
> &
  Pick<Workspace, 'callCatalog'> & {
    access: Remote<Access>
    sessions: Remote<Sessions>
    membership: Remote<Membership>
    jobs: Remote<Jobs>
  }

export const workspaceOf = (env: ObjectsEnv): WorkspaceStub =>
  workspaceAs<WorkspaceStub>(env) satisfies WorkspaceForBoards
