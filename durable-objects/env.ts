import type { BackupEndpoint } from './backup/backup-endpoint.ts'
import type { ModelSettings } from './models/settings.ts'
import { withFailuresNamed } from './name-failures.ts'
import { withRetries } from './retry-calls.ts'
import { repeatableOnWorkspace } from './workspace/repeatable.ts'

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
export type Remote<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never
}

export type BackupEndpointStub = Remote<BackupEndpoint>

/** The workspace, for code that it calls in turn, and that therefore declares what it needs of it. `workspaceOf` checks those declarations. */
export const workspaceAs = <Stub extends object>(env: ObjectsEnv): Stub =>
  withFailuresNamed(
    'workspace',
    withRetries<Stub>(() => env.WORKSPACE.getByName('workspace'), repeatableOnWorkspace),
  )
