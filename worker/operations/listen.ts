import type { Actor } from '../../protocol/actor.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Env } from '../env.ts'
import { joinBoard } from '../join-board.ts'

/** A socket on which a board nudges the worker when there is news for an agent, or for a watcher an edit. The board hibernates meanwhile. */
export async function listen(
  env: Env,
  board: string,
  actor: Actor,
  role: 'isListener' | 'isWatcher' = 'isListener',
): Promise<WebSocket> {
  const socket = (await joinBoard(env, board, { actor, sessionId: '', [role]: true })).webSocket!
  socket.accept()
  return socket
}

interface Poll<T> {
  seconds: number
  /** A look may take what it finds, so there is none once the caller has gone. */
  isCancelled?(): Promise<boolean>
  look(): Promise<T>
  isWorthGiving(result: T): boolean
  /** When to look again even with no nudge. */
  nextLook?(result: T): number | undefined
}

/** Looks at each nudge until there is something to give, the time is up, the caller goes, or the board closes the socket. */
export async function longPoll<T>(
  socket: WebSocket,
  { seconds, isCancelled, look, isWorthGiving, nextLook }: Poll<T>,
): Promise<T> {
  const end = Date.now() + Math.min(seconds, LIMITS.waitSeconds) * 1000
  let nudge = Promise.withResolvers<void>()
  let isClosed = false
  socket.addEventListener('message', () => nudge.resolve())
  socket.addEventListener('close', () => {
    isClosed = true
    nudge.resolve()
  })

  try {
    for (;;) {
      // Before the look, so that a nudge that comes during it is not lost.
      nudge = Promise.withResolvers()
      const result = await look()
      if (isWorthGiving(result) || isClosed) return result
      const timer = setTimeout(nudge.resolve, Math.min(end, nextLook?.(result) ?? end) - Date.now())
      await nudge.promise
      clearTimeout(timer)
      if (isClosed || Date.now() >= end || (await isCancelled?.())) return result
    }
  } finally {
    if (!isClosed) socket.close(1000)
  }
}
