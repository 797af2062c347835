import type { Actor } from '../../../../protocol/actor.ts'

/** Who is at the other end of a sync socket. A socket's upgrade cannot go by RPC, so this goes in its URL. */
export interface JoinRequest {
  actor: Actor
  /** The client's own id for this tab, which it keeps when it reconnects. */
  sessionId: string
  /** Set when the worker waits for an agent's messages. Such a socket does not sync. */
  isListener?: true
  /** Set when the worker waits for the drawing to change. */
  isWatcher?: true
  /** Set when the worker waits for a polling tab's messages: the id of its connection, which the routes call a line. */
  line?: string
}

export const upgradeFor = (join: JoinRequest): Request =>
  new Request(`https://board.invalid/?${new URLSearchParams({ join: JSON.stringify(join) })}`, {
    headers: { Upgrade: 'websocket' },
  })

export const joinRequestOf = ({ url }: Request): JoinRequest =>
  JSON.parse(new URL(url).searchParams.get('join')!) as JoinRequest
