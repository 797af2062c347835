import type { ModelMessage } from 'ai'
import type { Message } from '../../protocol/operations/steering/messages.ts'
import { fromBlob, toBlob } from '../blob.ts'
import type { FairyStatus } from '../board/features/fairies/progress.ts'
import { migrate } from '../migrate.ts'
import { MIGRATIONS } from '../migrations.ts'
import type { Sql } from '../sql.ts'
import type { Retry } from './back-off.ts'
import type { ToolReply } from './toolkit.ts'

export const REMEMBERED = { lines: 12, characters: 300 }

export type Request = Pick<
  Message,
  'id' | 'from' | 'fromKind' | 'guest' | 'kind' | 'text' | 'replyTo' | 'shapes'
>

/** The work on one or more requests, from the first of them to the answer. */
export interface FairyRun {
  requests: Request[]
  /** The fairy's last stop when the run began. A later one ends the run. */
  startedAt?: number
  steps: number
  tokens: number
  /** Of the conversation: what it was begun with, its tokens, and the summary of those before it. */
  setup?: string
  length?: number
  summary?: string[]
  retry?: Retry
  /** Errors for the last message's invalid tool calls, by call id. */
  faults: Record<string, string>
  /** Replies to the last message's external calls, by idempotency key. Null means started but not answered. */
  outside?: Record<string, ToolReply | null>
  /** Whether it has changed the board since its last picture, and whether it has been asked to review its work. */
  hasChanged: boolean
  hasReviewed: boolean
  /** Set when the work is over. The run is cleared once every requester has been answered. */
  ending?: { text: string; outcome: 'done' | 'failed' }
}

export interface Progress {
  run?: FairyRun
  /** A summary line for each earlier request, and for each message that it overheard. */
  earlier: string[]
  /** How many requests in a row came from agents, and when the last one came. This limits loops between agents. */
  chain: { length: number; at: number }
  /** The board's clock when it last read the board. */
  clock?: number
}

/** What a fairy stores. Each change is written before it is acted on, so a run goes on from any point after a crash. */
export class Memory {
  readonly progress: Progress

  constructor(private readonly sql: Sql) {
    migrate(sql.storage, MIGRATIONS.fairy)
    const [row] = sql.exec<{ state: ArrayBuffer }>('SELECT state FROM progress')
    this.progress = row ? fromBlob(row.state) : { earlier: [], chain: { length: 0, at: 0 } }
  }

  remember(line: string): void {
    this.progress.earlier = [...this.progress.earlier, line].slice(-REMEMBERED.lines)
  }

  turns(): ModelMessage[] {
    const rows = this.sql.exec<{ message: ArrayBuffer }>('SELECT message FROM turns ORDER BY n')
    return Array.from(rows, ({ message }) => fromBlob<ModelMessage>(message))
  }

  lastTurn(): { n: number; message: ModelMessage } | undefined {
    const row = this.sql.first<{ n: number; message: ArrayBuffer }>(
      'SELECT * FROM turns ORDER BY n DESC LIMIT 1',
    )
    return row && { n: row.n, message: fromBlob(row.message) }
  }

  get bytes(): number {
    return this.sql.value<number>('SELECT total(length(message)) FROM turns')
  }

  /** Replaces the conversation with one that has only this turn. */
  restart(first: ModelMessage): void {
    this.sql.transaction(() => {
      this.sql.exec('DELETE FROM turns')
      this.save(first)
    })
  }

  /** Stores `progress`, and appends these turns. If there is no run, all turns are deleted. */
  save(...messages: ModelMessage[]): void {
    const { sql } = this
    this.sql.transaction(() => {
      sql.exec('DELETE FROM progress')
      sql.insert('progress', { state: toBlob(this.progress) })
      for (const message of messages) sql.insert('turns', { message: toBlob(message) })
      if (!this.progress.run) sql.exec('DELETE FROM turns')
    })
  }
}

export const isHalted = ({ startedAt = 0 }: FairyRun, { isStopped, haltedAt }: FairyStatus): boolean =>
  isStopped || haltedAt > startedAt
