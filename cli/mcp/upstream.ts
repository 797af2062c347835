import { type Connection, enter, locate } from '../connection.ts'
import type { Options } from '../options.ts'

/**
 * Gives the connection for each message. The project's own server is looked for every time: it may have
 * been stopped, and another project's may have its port by now.
 */
export function upstreamOf(options: Options): (client?: string) => Promise<Connection> {
  let last: { connection: Connection; agent?: string } | undefined
  let turn: Promise<unknown> = Promise.resolve()

  async function find(agent?: string): Promise<Connection> {
    const known = last?.agent === agent ? last?.connection : undefined
    if (known && !known.own) return known
    const place = await locate(options)
    if (known && known.health.instance === place.health.instance) return known
    last = { connection: await enter(place, { ...options, agent }), agent }
    return last.connection
  }

  return (client) => {
    const found = turn.then(() => find(options.agent || client))
    turn = found.catch(() => {})
    return found
  }
}
