import { LIMITS } from '../../../../protocol/limits.ts'
import type { Output } from '../../../../protocol/operations.ts'
import { Problem, unwrap } from '../../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../../protocol/wording.ts'
import type { Handler } from '../../core/handler.ts'
import type { FairiesDeps } from './deps.ts'
import type { ToolServer } from './tool-servers.ts'

const shown = ({ name, url, tools }: ToolServer): Output<'addToolServer'> => ({
  name,
  host: new URL(url).host,
  tools,
})

/** Only the tools that the server has now are kept, so that one which it adds later is not used unseen. */
export const addToolServer: Handler<FairiesDeps, 'addToolServer'> = async (
  deps,
  { tools: wanted, ...given },
  caller,
) => {
  const { toolServers, timeline, idempotency } = deps
  const offered = unwrap(await deps.jobRunner().probe(given))
  const missing = wanted?.find((tool) => !offered.includes(tool))
  if (missing)
    throw new Problem(
      'bad_input',
      `the server has no tool ${quote(missing)}.${didYouMean(missing, offered)}`,
      'tools',
    )
  if (offered.length === 0) throw new Problem('bad_input', 'the server has no tools.', 'url')
  const server = { ...given, tools: [...new Set(wanted ?? offered)] }
  return idempotency.once(caller, () => {
    const others = toolServers.all().filter(({ name }) => name.toLowerCase() !== server.name.toLowerCase())
    if (others.length >= LIMITS.toolServers)
      throw new Problem('too_large', `A board has ${LIMITS.toolServers} outside servers at most. Remove one.`)
    if ([...others, server].flatMap(({ tools }) => tools).length > LIMITS.serverTools)
      throw new Problem(
        'too_large',
        `a board's servers have ${LIMITS.serverTools} tools in all. Name those that are needed.`,
        'tools',
      )
    toolServers.put(server)
    timeline.record(caller.actor, 'control', `let fairies use the outside server ${server.name}`)
    return shown(server)
  })
}

export const listToolServers: Handler<FairiesDeps, 'listToolServers'> = ({ toolServers }) => ({
  servers: toolServers.all().map(shown),
})

export const removeToolServer: Handler<FairiesDeps, 'removeToolServer'> = (
  { toolServers, timeline, idempotency },
  { name },
  caller,
) =>
  idempotency.once(caller, () => {
    if (!toolServers.remove(name))
      throw new Problem('not_found', `this board has no outside server ${quote(name)}.`, 'name')
    timeline.record(caller.actor, 'control', `removed the outside server ${name}`)
    return { removed: name }
  })
