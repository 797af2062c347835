import { setTimeout as sleep } from 'node:timers/promises'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { type Connection, reconnected } from '../connection.ts'
import { takeMessages } from './take-messages.ts'

const WAIT = 25
const RETRY = 3000

/** Gives an agent's messages to its app as they come. Returns when it is aborted, the board is gone, or a person ends the agent's session. */
export async function passOnMessages(
  connection: Connection,
  board: string,
  signal: AbortSignal,
  deliver: (text: string) => void,
): Promise<void> {
  while (!signal.aborted) {
    try {
      const { text, isEnded } = await takeMessages(await reconnected(connection, signal), board, WAIT)
      if (text && !signal.aborted) deliver(text)
      if (isEnded) return
    } catch (error) {
      if (isNoSuchBoard(error)) return
      await sleep(RETRY, undefined, { signal }).catch(() => {})
    }
  }
}
