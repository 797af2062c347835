import type { KeptFairy } from '../board/features/fairies/fairies.ts'
import type { FairyStatus, ProgressReport } from '../board/features/fairies/progress.ts'
import type { Kit } from './kit.ts'
import type { Memory } from './memory.ts'
import type { Prompt, Step } from './model.ts'
import type { Outside } from './outside.ts'

/** What a fairy's work is handed. */
export interface Needs {
  /** Counts against the server's daily budget, and refuses once that is used. */
  askModel(prompt: Prompt, signal: AbortSignal, onText: (text: string) => void): Promise<Step>
  memory: Memory
  outside: Outside
  reportProgress(report: ProgressReport): Promise<FairyStatus>
  kitFor(fairy: KeptFairy): Kit
}
