import { type Connection, enter, locate } from '../connection.ts'
import type { Options } from '../options.ts'
import { isClaimed, recordOf } from '../server/claim.ts'

const isStillThere = ({ own, project: { data } }: Connection): boolean =>
  !own || (isClaimed(data) && recordOf(data)?.ready?.instance === own.instance)

/**
 * Gives the connection for each message. The project's own server is looked for every time: it may have
 * been stopped, and another project's may have its port by now.
 */
export function upstreamOf(options: Options): (client?: string) => Promise<Connection> {
  let last: { connection: Connection; agent?: string } | undefined
  let turn: Promise<unknown> = Promise.resolve()

  async function find(agent?: string): Promise<Connection> {
    const known = last?.agent === agent ? last?.connection : undefined
    if (known && isStillThere(known)) return known
    const place = await locate(options)
    last = { connection: await enter(place, { ...options, agent, isAgent: true }), agent }
    return last.connection
  }

  return (client) => {
    const found = turn.then(() => find(options.agent || client))
    turn = found.catch(() => {})
    return found
  }
}
