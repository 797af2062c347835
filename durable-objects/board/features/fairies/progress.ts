import type { Message } from '../../../../protocol/operations/steering/messages.ts'
import type { StoredFairy, KeyedLine } from './fairies.ts'
import type { ToolServer } from './tool-servers.ts'

/** What a fairy tells its board, between steps and while the model writes. */
export interface ProgressReport {
  lines?: KeyedLine[]
  /** What a step counts against the budget, and how many of its tokens came from the provider's cache. */
  tokens?: number
  cached?: number
  /** When to wake it, since it waits for a provider that is busy. */
  retryAt?: number
  /** The outside tool that it is about to call, or null once it has. */
  using?: { server: string; tool: string } | null
  /** Messages that it has begun on. */
  accepted?: string[]
  /** Messages that it has read, and that do not set it to work. */
  overheard?: string[]
  /** How its run ended, which is how its part of a team's work ends. */
  ending?: { text: string; outcome: 'done' | 'failed' }
  /** Messages that it has dealt with, and that get no answer. */
  settled?: { id: string; outcome: 'done' | 'failed' }[]
}

export interface FairyStatus {
  fairy: StoredFairy
  isStopped: boolean
  /** When it was last stopped or ended. Work that began before then is over. */
  haltedAt: number
  /** Whether tasks that it has handed out are still open. */
  isLeading: boolean
  tokensLeft: number
  servers: ToolServer[]
  /** All that it has yet to deal with, oldest first. `isRequest` says that one sets it to work. */
  messages: (Message & { isRequest: boolean })[]
  /** The steps of flows, which it does beside that. */
  steps: Message[]
}
