import type { Atom } from 'tldraw'
import { sleep } from '../sleep.ts'
import type { FallbackSocket } from './fallback-socket.ts'

/** Milliseconds between pings, and allowed for an answer. Their sum is how soon a dead connection is noticed. */
const PING_INTERVAL = 1500
const TIMEOUT = 2500

/**
 * Notices when a connection has died without closing, which tldraw's client does only after 10 to 20 seconds. It does
 * not drop the connection, since a large board that is arriving over a slow one also keeps a ping waiting.
 */
export async function watchHeartbeat(socket: FallbackSocket, isSilent: Atom<boolean>): Promise<void> {
  while (!socket.isDisposed) {
    await sleep(PING_INTERVAL)
    if (socket.isDisposed || document.hidden || socket.connectionStatus !== 'online') continue
    const timer = setTimeout(() => isSilent.set(true), TIMEOUT)
    const hasFailed = await socket.ping().then(
      () => false,
      () => true,
    )
    clearTimeout(timer)
    isSilent.set(hasFailed)
  }
}
