import {
  type SessionStateSnapshot,
  type TLSocketRoom,
  TLSyncErrorCloseEventReason,
  type WebSocketMinimal,
} from '@tldraw/sync-core'
import type { TLRecord } from '@tldraw/tlschema'
import type { Changes } from '../../../../canvas/schema.ts'
import { type Actor, hasRole } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { MESSAGE_TOO_LARGE, type Notice } from '../../../../protocol/notices.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { toBlob } from '../../../blob.ts'
import { logError } from '../../../log.ts'
import type { Commit, Committed } from '../commit/commit.ts'
import { SYNC } from '../journal.ts'
import type { Records } from '../records.ts'
import type { WritePause } from '../write-pause.ts'
import { FrameRateLimit } from './frame-rate-limit.ts'
import { type PersonAttention, attentionIn, type TimedAttention, shortened } from './attentions.ts'
import type { FanOut } from './fan-out.ts'
import type { JoinRequest } from './join-request.ts'
import type { SessionSocket } from './polled-socket.ts'
import { createRoom } from './room.ts'
import { Ticks } from './ticks.ts'
import { isEqual } from '@tldraw/utils'
import { schema } from '../../../../canvas/schema.ts'

/** What a socket carries through hibernation. */
export interface Attachment extends JoinRequest {
  /**
   * Its session in the room. This is the socket's own, not the client's `sessionId`: a tab reconnects
   * under the same id, and its old socket's close must not end the new session.
   */
  key: string
  snapshot?: SessionStateSnapshot
  attention?: TimedAttention
}

interface Session {
  socket: SessionSocket
  attachment: Attachment
  /** The length so far of a message that is arriving in chunks. */
  received: number
  allowance: FrameRateLimit
}

/** With the rest of an attachment, under Cloudflare's 16 KiB. */
const SNAPSHOT_BYTES = 11_000
const REMEMBER_DELAY = 5000
const TAG = 'sync'
/** Milliseconds between ticks for each session, since each is sent a frame, and at most. */
const TICK = { each: 0.25, most: 16 }
/** The close code for a client that may come back. tldraw's does, and sends again what was not answered. */
const TRY_LATER = 1013

const assetIdOf = (record: TLRecord | undefined): string | null =>
  record?.typeName === 'shape' && 'assetId' in record.props ? record.props.assetId : null

/** The tabs and scripts that are on the board by tldraw's sync protocol, over sockets that hibernate. */
export class Sockets {
  readonly room: TLSocketRoom<TLRecord>
  private readonly fanOut: FanOut
  private readonly sessions = new Map<string, Session>()
  private readonly bySocket = new WeakMap<SessionSocket, Session>()
  private readonly ticks = new Ticks(() => Math.min(TICK.most, TICK.each * this.sessions.size))
  /** Sessions whose cursors have moved since they were stored for hibernation. */
  private readonly unremembered = new Set<string>()
  /** Whose message the room is handling. It does so synchronously. */
  private sender: Session | undefined

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly records: Records,
    private readonly commit: Commit,
    private readonly pause: WritePause,
    private readonly onLeave: (actor: Actor) => void,
  ) {
    const { room, fanOut } = createRoom(
      records,
      {
        onPush: (changes, transaction) => this.push(changes, transaction),
        hasClients: () => !this.isEmpty,
        isGuest: () => this.sender!.attachment.actor.guest !== undefined,
        staleUpTo: pause.staleUpTo,
      },
      {
        log: {
          error: (...parts: unknown[]) => logError('sync failed', parts.at(-1), { board: ctx.id.name }),
        },

        onSessionRemoved: (_room, { sessionId }) => void this.sessions.delete(sessionId),
      },
    )
    this.room = room
    this.fanOut = fanOut
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair('{"type":"ping"}', '{"type":"pong"}'))
    for (const socket of ctx.getWebSockets(TAG).filter(({ readyState }) => readyState === WebSocket.OPEN))
      this.resume(socket)
  }

  get isEmpty(): boolean {
    return this.sessions.size === 0
  }

  get count(): number {
    return this.sessions.size
  }

  hasTabOf(name: string): boolean {
    return this.sessions.values().some(({ attachment }) => attachment.actor.name === name)
  }

  /** The people whose tabs have said what they are looking at, the latest first. */
  attending(): PersonAttention[] {
    return [...this.sessions.values()]
      .flatMap(({ attachment: { actor, attention } }) => (attention ? [{ ...attention, actor }] : []))
      .toSorted((a, b) => b.at - a.at)
  }

  accept(join: JoinRequest): Response {
    const { 0: client, 1: socket } = new WebSocketPair()
    this.ctx.acceptWebSocket(socket, [TAG])
    this.open(socket, join)
    return new Response(null, { status: 101, webSocket: client })
  }

  /** Returns the new session's key. */
  open(socket: SessionSocket, join: JoinRequest): string {
    this.ticks.run()
    for (const { attachment } of this.sessions.values()) {
      if (attachment.sessionId === join.sessionId && attachment.actor.id === join.actor.id)
        this.room.closeSession(attachment.key)
    }
    const attachment = { ...join, key: crypto.randomUUID() }
    socket.serializeAttachment(attachment)
    this.join(socket, attachment)
    return attachment.key
  }

  resume(socket: SessionSocket): void {
    this.join(socket, socket.deserializeAttachment() as Attachment)
  }

  receive(socket: SessionSocket, message: string | ArrayBuffer): void {
    const session = this.bySocket.get(socket)
    if (!session || !this.sessions.has(session.attachment.key)) return
    const { key } = session.attachment
    const text = typeof message === 'string' ? message : new TextDecoder().decode(message)
    if (!session.allowance.spend(text.length)) return this.cutOff(session, 'It sends too much.')
    session.received += text.length
    if (session.received > LIMITS.syncMessageBytes) return this.room.closeSession(key, MESSAGE_TOO_LARGE)
    // A whole message is an object. A chunk starts with the number of chunks still to come.
    if (/^(\{|0+_)/.test(text)) session.received = 0
    if (text.startsWith('{"type":"attention"')) return this.attend(session, text)
    this.ticks.add(() => this.handle(session, text))
  }

  private handle(session: Session, text: string): void {
    const { key, snapshot } = session.attachment
    if (!this.sessions.has(key)) return
    const { refusal } = this.pause
    // Any message in chunks is an edit.
    if (refusal && (!text.startsWith('{') || /"diff":\{"/.test(text))) {
      this.room.sendCustomMessage(key, { type: 'paused', detail: refusal.message } satisfies Notice)
      return this.cutOff(session, 'The board takes no edits for now.')
    }
    this.sender = session
    try {
      this.room.handleSocketMessage(key, text)
    } finally {
      this.sender = undefined
    }
    // An eviction need not wait for the timer.
    if (!snapshot || (!snapshot.presenceRecord && text.includes('"presence"'))) this.remember(key)
    else this.rememberSoon(key)
  }

  drop(socket: SessionSocket): void {
    const key = this.bySocket.get(socket)?.attachment.key
    // Its last edit may be waiting for the next tick.
    this.ticks.add(() => key && this.sessions.has(key) && this.room.closeSession(key))
    // A socket whose closing has woken the board has no session.
    this.onLeave((socket.deserializeAttachment() as Attachment).actor)
  }

  private cutOff({ socket, attachment }: Session, reason: string): void {
    socket.close(TRY_LATER, reason)
    this.room.closeSession(attachment.key)
  }

  tell(notice: Notice): void {
    for (const key of this.sessions.keys()) this.room.sendCustomMessage(key, notice)
  }

  /** A guest joins without the assets of removed shapes, and so needs one when its shape comes back. */
  sendAssetsOf(changes: Changes): void {
    for (const { before, after } of changes.values()) {
      const id = assetIdOf(after)
      const asset = id && id !== assetIdOf(before) && !changes.has(id) && this.records.get(id)
      if (!asset) continue
      for (const [key, { attachment }] of this.sessions)
        if (attachment.actor.guest) this.fanOut.put(key, asset)
    }
  }

  /** Has a link's guests join again. */
  rejoin(link: string): void {
    for (const session of this.sessions.values())
      if (session.attachment.actor.guest?.link === link) this.cutOff(session, 'Its link has changed.')
  }

  dismiss(grant: string): void {
    for (const { attachment } of this.sessions.values()) {
      if (attachment.actor.grant === grant)
        this.room.closeSession(attachment.key, TLSyncErrorCloseEventReason.FORBIDDEN)
    }
  }

  closeAll(reason: string = TLSyncErrorCloseEventReason.NOT_FOUND): void {
    for (const key of this.sessions.keys()) this.room.closeSession(key, reason)
    this.room.close()
  }

  private join(socket: SessionSocket, attachment: Attachment): void {
    const { key: sessionId, snapshot, actor } = attachment
    const session = { socket, attachment, received: 0, allowance: new FrameRateLimit() }
    this.sessions.set(sessionId, session)
    this.bySocket.set(socket, session)
    // Without addEventListener: a hibernating socket's events come to the object's methods.
    const plain: WebSocketMinimal = {
      send: (data) =>
        socket.bufferedAmount > LIMITS.unreadBytes
          ? this.cutOff(session, 'It does not read.')
          : socket.send(data),
      close: (code = 1000, reason) => socket.close(code, reason),
      get readyState() {
        return socket.readyState
      },
    }
    if (snapshot) this.room.handleSocketResume({ sessionId, socket: plain, snapshot })
    else this.room.handleSocketConnect({ sessionId, socket: plain, isReadonly: !hasRole(actor, 'editor') })
    // The room checks a client's schema when it joins, but not when it resumes, which may be under a newer server.
    if (snapshot && !isEqual(snapshot.serializedSchema, schema.serialize()))
      this.cutOff(session, 'It has another schema.')
  }

  private attend(session: Session, text: string): void {
    const { attachment, socket } = session
    const attention = attentionIn(text)
    if (!attention || attachment.actor.kind !== 'person') return
    attachment.attention = { ...attention, at: Date.now() }
    const stored = socket.deserializeAttachment() as Attachment
    socket.serializeAttachment({ ...stored, attention: shortened(attachment.attention) })
  }

  /** The room can do this too, but sets a timer afresh for every message, which costs a tenth of a push. */
  private rememberSoon(key: string): void {
    if (this.unremembered.size === 0)
      setTimeout(() => {
        for (const each of this.unremembered) this.remember(each)
        this.unremembered.clear()
      }, REMEMBER_DELAY)
    this.unremembered.add(key)
  }

  private remember(key: string): void {
    const session = this.sessions.get(key)
    const snapshot = this.room.getSessionSnapshot(key)
    if (!session || !snapshot) return
    session.attachment.snapshot = snapshot
    // A presence too large to keep costs that cursor after hibernation, but not the session.
    const kept = [snapshot, { ...snapshot, presenceRecord: null }].find(
      (each) => toBlob(each).length < SNAPSHOT_BYTES,
    )
    if (kept)
      session.socket.serializeAttachment({
        ...(session.socket.deserializeAttachment() as Attachment),
        snapshot: kept,
      })
    else this.room.closeSession(key, MESSAGE_TOO_LARGE)
  }

  private push(changes: Changes, transaction: string | undefined): Committed | undefined {
    const { actor, key } = this.sender!.attachment
    try {
      return this.commit(actor, SYNC, changes, { transaction })
    } catch (error) {
      if (!(error instanceof Problem)) throw error
      // After the room's answer to the push, which is what a sync client waits for.
      queueMicrotask(() =>
        this.room.sendCustomMessage(key, { type: 'refused', detail: error.message } satisfies Notice),
      )
      return undefined
    }
  }
}
