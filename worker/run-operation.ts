import { sha256 } from 'hono/utils/crypto'
import { z } from 'zod'
import { type Actor, actorName, hasRole, line } from '../protocol/actor.ts'
import { type Contract, isWrite, takesBoard } from '../protocol/contract.ts'
import { LIMITS } from '../protocol/limits.ts'
import { OPERATIONS, type OperationName, type Output } from '../protocol/operations.ts'
import { parseInput, validate } from '../protocol/parse.ts'
import { Problem } from '../protocol/problem.ts'
import type { Env } from './env.ts'
import { workerOf } from './identity.ts'
import { type Handler, HANDLERS } from './operations/handlers.ts'

/** Where a call came in, and from whom. */
export interface Site {
  env: Env
  actor: Actor
  origin: string
}

/** What any operation may be given beside its own input. */
const envelope = z.object({ key: line(LIMITS.keyLength).optional(), as: actorName.optional() })

/** The way in for every surface: checks the caller, repairs and validates the input, and runs the handler. */
export async function runOperation<Name extends OperationName>(
  site: Site,
  name: Name,
  { board, key, as, ...fields }: Record<string, unknown>,
  file?: Uint8Array,
): Promise<{ output: Output<Name>; repairs: string[] }> {
  const contract: Contract = OPERATIONS[name]
  if (!hasRole(site.actor, contract.role))
    throw new Problem('forbidden', `${name} needs the role ${contract.role}.`)
  if (contract.personOnly && site.actor.kind !== 'person')
    throw new Problem('forbidden', `Only a person may call ${name}.`)

  const given = validate(envelope, { key: key || undefined, as: as || undefined })
  if (given.as && site.actor.kind !== 'agent')
    throw new Problem('bad_input', 'only an agent has workers.', 'as')
  const reference = typeof board === 'string' || typeof board === 'number' ? String(board).trim() : ''
  if (takesBoard(contract) && !reference)
    throw new Problem('bad_input', "missing. Give a board's id or its exact title.", 'board')
  const { input, repairs } = parseInput(contract, fields)

  const actor = given.as ? workerOf(site.actor, given.as) : site.actor
  const request =
    given.key && isWrite(contract)
      ? await sha256(JSON.stringify([name, input, file && (await sha256(file))]))
      : null
  const caller = { actor, key: request ? { value: given.key!, request } : undefined }
  const handler = HANDLERS[name] as unknown as Handler<OperationName>
  return {
    output: (await handler(
      { ...site, caller, board: reference, repairs, file },
      input as never,
    )) as Output<Name>,
    repairs,
  }
}
