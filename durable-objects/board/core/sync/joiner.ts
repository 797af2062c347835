import type { Actor } from '../../../../protocol/actor.ts'

/** Who is at the other end of a sync socket. A socket's upgrade cannot go by RPC, so this goes in its URL. */
export interface Joiner {
  actor: Actor
  /** The client's own id for this tab, which it keeps when it reconnects. */
  sessionId: string
  /** It is the worker, waiting for an agent's messages, and does not sync. */
  isListener?: true
  /** It is the worker, waiting for the drawing to change. */
  isWatcher?: true
  /** It is the worker, waiting for what a polling tab is to be sent on this line. */
  line?: string
}

export const upgradeFor = (joiner: Joiner): Request =>
  new Request(`https://board.invalid/?${new URLSearchParams({ joiner: JSON.stringify(joiner) })}`, {
    headers: { Upgrade: 'websocket' },
  })

export const joinerOf = ({ url }: Request): Joiner =>
  JSON.parse(new URL(url).searchParams.get('joiner')!) as Joiner
