import type { StoredFairy } from '../board/features/fairies/fairies.ts'
import type { FairyStatus, ProgressReport } from '../board/features/fairies/progress.ts'
import type { Toolkit } from './toolkit.ts'
import type { Memory } from './memory.ts'
import type { Prompt, Step } from './model.ts'
import type { ExternalServers } from './external-servers.ts'

export interface FairyDeps {
  /** Counts against the server's daily budget, and refuses once that is used. */
  askModel(prompt: Prompt, signal: AbortSignal, onText: (text: string) => void): Promise<Step>
  /** Names the model and this fairy, and so the provider's cache of its conversation. */
  model: string
  memory: Memory
  outside: ExternalServers
  reportProgress(report: ProgressReport): Promise<FairyStatus>
  /** A stop after `startedAt` refuses the toolkit's edits. */
  kitFor(fairy: StoredFairy, startedAt?: number): Toolkit
}
