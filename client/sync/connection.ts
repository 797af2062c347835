import { TLSyncErrorCloseEventReason as Reason, type UseSyncConnectFn } from '@tldraw/sync'
import { atom } from 'tldraw'
import type { Attention } from '../../protocol/attention.ts'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { isProblem } from '../../protocol/problem.ts'
import { call, fetchJson, signIn } from '../api.ts'
import { personName } from '../person/preferences.ts'
import { sleep } from '../sleep.ts'
import { Outbox } from './outbox.ts'
import { SaveTracker } from './save-tracker.ts'
import { FallbackSocket } from './fallback-socket.ts'
import { watchHeartbeat } from './heartbeat.ts'
import { isEqual } from '@tldraw/utils'
import { schema } from '../../cards/schema.ts'
import { reloadIfOutdated } from '../updates.ts'

const RETRY = 1000

/** A tab's connection to a board. It signs in under the person's current name before each socket opens. */
export class Connection {
  readonly saves = new SaveTracker()
  readonly outbox: Outbox
  /** The connection is open, but pings go unanswered. */
  readonly isSilent = atom('is silent', false)
  /** Why the board takes no edits for now, if it has said so. */
  readonly pause = atom<string | undefined>('pause', undefined)
  private socket: FallbackSocket | undefined
  private hasJoined = false
  private joinedAs: string | undefined
  private admission: Promise<void> | undefined

  constructor(
    private readonly board: string,
    title: string,
    private readonly onClosed: (reason: string) => void,
  ) {
    this.outbox = new Outbox(board, title, this.saves)
  }

  readonly connect: UseSyncConnectFn = ({ sessionId }) => {
    const socket = new FallbackSocket(
      this.board,
      sessionId,
      () => (this.admission ??= this.admit().finally(() => (this.admission = undefined))),
    )
    this.saves.watch(socket)
    this.outbox.watch(socket)
    socket.onReceiveMessage(() => this.saves.isSaved && this.pause.set(undefined))
    void watchHeartbeat(socket, this.isSilent)
    return (this.socket = socket)
  }

  readonly transport = (): string => `${this.socket?.transport}, ${this.socket?.connectionStatus}`

  /** Sends the person's selection and viewport. Dropped while offline, since it is resent on each connection. */
  readonly attend = (attention: Attention): void => {
    if (this.socket?.connectionStatus === 'online' && !this.socket.isDisposed)
      this.socket.sendMessage(attention)
  }

  /** Reconnects after a rename, since a socket's author is fixed when it opens. tldraw resends unsent edits. */
  readonly rejoinIfRenamed = (): void => {
    if (this.joinedAs === undefined || this.joinedAs === personName() || this.socket?.isDisposed) return
    this.joinedAs = undefined
    this.socket?.restart()
  }

  /** A deploy closes every socket, and the server that answers next may have other kinds of records. */
  private async checkSchema(): Promise<void> {
    if (this.hasJoined && !isEqual(await fetchJson('GET', '/api/schema'), schema.serialize()))
      await reloadIfOutdated()
  }

  /** Never rejects, since tldraw would then stop reconnecting. */
  private async admit(): Promise<void> {
    do {
      try {
        // A socket that fails to open does not say why, so a deleted board would look like a bad network.
        const [name] = await Promise.all([
          signIn(),
          call('getBoard', { board: this.board }),
          this.checkSchema(),
        ])
        this.hasJoined = true
        this.joinedAs = name
        if (name === personName()) return
      } catch (error) {
        if (isNoSuchBoard(error)) this.onClosed(Reason.NOT_FOUND)
        if (isProblem(error, 'unauthorized')) this.onClosed(Reason.FORBIDDEN)
        await sleep(RETRY)
      }
    } while (!this.socket?.isDisposed)
  }
}
