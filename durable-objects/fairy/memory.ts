import type { ModelMessage } from 'ai'
import type { Message } from '../../protocol/operations/messages.ts'
import { fromBlob, toBlob } from '../blob.ts'
import { migrate } from '../migrate.ts'
import { MIGRATIONS } from '../migrations.ts'
import type { ToolReply } from './kit.ts'

export const REMEMBERED = { lines: 12, characters: 300 }

export type Request = Pick<
  Message,
  'id' | 'from' | 'fromKind' | 'guest' | 'kind' | 'text' | 'replyTo' | 'shapes'
>

/** The work on one or more requests, from the first of them to the answer. */
export interface FairyRun {
  requests: Request[]
  steps: number
  tokens: number
  /** What is wrong with those of the last message's tool calls that cannot be run. */
  faults: Record<string, string>
  /** By key, the last message's calls to outside servers, which are never made twice. Null until one has its reply. */
  outside?: Record<string, ToolReply | null>
  /** Whether it has changed the board since it last looked, and whether it has been made to look. */
  hasChanged: boolean
  hasReviewed: boolean
  /** Set once the work is over, until everyone has been told. */
  ending?: { text: string; outcome: 'done' | 'failed' }
}

export interface Progress {
  run?: FairyRun
  /** A line for each earlier request, and for what it has overheard. */
  earlier: string[]
  /** Requests in a row that no person is known to be behind, and when the last came. */
  chain: { length: number; at: number }
  /** The board's clock when it last read the board. */
  clock?: number
}

/** What a fairy stores. Each change is written before it is acted on, so a run goes on from any point after a crash. */
export class Memory {
  readonly progress: Progress

  constructor(private readonly storage: DurableObjectStorage) {
    migrate(storage, MIGRATIONS.fairy)
    const [row] = storage.sql.exec<{ state: ArrayBuffer }>('SELECT state FROM progress')
    this.progress = row ? fromBlob(row.state) : { earlier: [], chain: { length: 0, at: 0 } }
  }

  remember(line: string): void {
    this.progress.earlier = [...this.progress.earlier, line].slice(-REMEMBERED.lines)
  }

  turns(): { n: number; message: ModelMessage }[] {
    return Array.from(
      this.storage.sql.exec<{ n: number; message: ArrayBuffer }>('SELECT * FROM turns ORDER BY n'),
      ({ n, message }) => ({
        n,
        message: fromBlob<ModelMessage>(message),
      }),
    )
  }

  /** Stores the progress as it now is, with these further turns. With no run there are none. */
  save(...messages: ModelMessage[]): void {
    const { sql } = this.storage
    this.storage.transactionSync(() => {
      sql.exec('DELETE FROM progress')
      sql.exec('INSERT INTO progress (state) VALUES (?)', toBlob(this.progress))
      for (const message of messages) sql.exec('INSERT INTO turns (message) VALUES (?)', toBlob(message))
      if (!this.progress.run) sql.exec('DELETE FROM turns')
    })
  }
}
