import type { TLSocketRoom, TLSyncForwardDiff, WebSocketMinimal } from '@tldraw/sync-core'
import type { TLRecord } from '@tldraw/tlschema'

/**
 * All that the server uses of tldraw's sync room beyond its published types. tldraw is pinned, and
 * test/unit/tldraw-internals.test.ts fails if an upgrade changes any of it.
 */

type Diff = TLSyncForwardDiff<TLRecord>

export interface SentMessage {
  type: string
  diff?: object
}

export interface RoomSession {
  sessionId: string
  state: string
  requiresDownMigrations?: boolean
  socket: { isOpen: boolean; opts: { ws: WebSocketMinimal } }
}

export interface RoomInternals {
  sessions: Map<string, RoomSession>
  lastDocumentClock: number
  /** `FanOut` replaces this and the next. */
  broadcastPatch(diff: Diff, networkDiff?: object | null, source?: string): unknown
  _unsafe_sendMessage(sessionId: string, message: SentMessage): void
  /** With these arguments it only puts a diff in the form that is sent. */
  migrateDiffOrRejectSession(id: '', schema: null, migrates: false, diff: Diff): { value: object }
  cancelSession(sessionId: string): void
}

export const internalsOf = (room: TLSocketRoom<TLRecord>): RoomInternals =>
  (room as unknown as { room: RoomInternals }).room

interface ReceivedMessage {
  type: string
  lastServerClock: number
  schema?: unknown
}

/** The parsed message that `onAfterReceiveMessage` is given. The room goes on to handle this same object. */
export const messageIn = (received: object): ReceivedMessage =>
  (received as { message: ReceivedMessage }).message
