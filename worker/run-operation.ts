import { sha256 } from 'hono/utils/crypto'
import { z } from 'zod'
import { diskRefusal, isDiskFull } from '../durable-objects/disk.ts'
import { actorName, singleLine } from '../protocol/actor.ts'
import { type Contract, isWrite, takesBoard } from '../protocol/contract.ts'
import { LIMITS } from '../protocol/limits.ts'
import { type Input, type OperationName, OPERATIONS, type Output } from '../protocol/operations.ts'
import { parseInput, validate } from '../protocol/parse.ts'
import { Problem } from '../protocol/problem.ts'
import { admit } from './access/admit.ts'
import type { RequestContext } from './access/identify.ts'
import { limitHeavyCalls } from './access/rate-limits.ts'
import { diskRefusalFor } from './errors.ts'
import { handle } from './operations/handlers.ts'

/** What any operation may be given beside its own input. */
const envelope = z.object({ key: singleLine(LIMITS.keyLength).optional(), as: actorName.optional() })

/** The way in for every surface: checks the caller, repairs and validates the input, and runs the handler. */
export async function runOperation<Name extends OperationName>(
  context: RequestContext,
  name: Name,
  { board, key, as, ...fields }: Record<string, unknown>,
  sent?: Uint8Array | ReadableStream<Uint8Array>,
): Promise<{ output: Output<Name>; repairs: string[] }> {
  const contract: Contract = OPERATIONS[name]
  const [file, body] = sent instanceof ReadableStream ? [undefined, sent] : [sent]
  const reference =
    takesBoard(contract) && ['string', 'number'].includes(typeof board) ? String(board).trim() : ''
  if (takesBoard(contract) && !reference)
    throw new Problem('bad_input', "missing. Give a board's id or its exact title.", 'board')
  const { actor: self, ...reach } = await admit(context, name, contract, reference)
  if (isDiskFull() && isWrite(contract) && !contract.freesDisk) throw diskRefusal()
  if (contract.heavy) await limitHeavyCalls(context)

  const given = validate(envelope, { key: key || undefined, as: as || undefined })
  if (given.as && self.kind !== 'agent') throw new Problem('bad_input', 'only an agent has workers.', 'as')
  const own = 'board' in contract.input.shape ? { board, ...fields } : fields
  const { input, repairs } = contract.exact
    ? { input: validate(contract.input, own), repairs: [] }
    : parseInput(contract, own)

  // A worker acts under its agent, with a name of its own.
  const worker = given.as && { name: `${self.name}/${given.as}`, under: self.name }
  const actor = { ...self, ...worker, startedAt: self.startedAt ?? Date.now() }
  const request =
    given.key && isWrite(contract)
      ? await sha256(JSON.stringify([name, input, file && (await sha256(file))]))
      : null
  const caller = {
    actor,
    key: request ? { value: given.key!, request } : undefined,
    locationHint: context.locationHint,
  }
  const run = (): Promise<Output<Name>> =>
    handle({ ...context, ...reach, caller, repairs, file, body }, name, input as Input<Name>)

  // The disk may have filled since it was last checked. A read then works on the reserve that the check frees.
  const output = await run().catch(async (error: unknown) => {
    const refusal = await diskRefusalFor(context.env, error)
    if (refusal && !isWrite(contract)) return run()
    throw refusal ?? error
  })
  context.made = changeIn(output)
  return { output, repairs }
}

function changeIn(output: object): number | undefined {
  if ('undone' in output) return (output as Output<'undo'>).change
  if (!('created' in output)) return undefined
  const { created, updated, removed, clock } = output as Output<'draw'>
  return created.length + updated.length + removed.length > 0 ? clock : undefined
}
