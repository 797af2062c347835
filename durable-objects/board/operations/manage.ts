import type { BoardSummary } from '../../../protocol/operations/boards.ts'
import { Problem } from '../../../protocol/problem.ts'
import { quote, some } from '../../../protocol/wording.ts'
import type { Caller } from '../../idempotency-store.ts'
import { refuseIfRestrained } from '../commit/policy.ts'
import type { Parts } from '../parts.ts'

export const summary = ({ info, records }: Parts): BoardSummary & { clock: number } => ({
  ...info.summary(),
  clock: records.clock,
})

export function rename(
  { info, agents, idempotency, sockets }: Parts,
  { title }: { title: string },
  caller: Caller,
): BoardSummary {
  refuseIfRestrained(agents.restraintsOn(caller.actor))
  const renamed = idempotency.keep(caller, () => {
    if (title !== info.summary().title) info.rename(caller.actor, title)
    return info.summary()
  })
  sockets.tell({ type: 'renamed' })
  return renamed
}

export interface Condition {
  /** Only if nothing has ever been written to it. */
  ifUnused?: boolean
}

export async function destroy(
  { info, agents, records, erase }: Parts,
  { ifUnused }: Condition,
  { actor }: Caller,
): Promise<void> {
  if (ifUnused && records.clock > 0) throw new Problem('stale', 'The board has been drawn on.')
  refuseIfRestrained(agents.restraintsOn(actor))
  const others = actor.kind === 'agent' ? info.otherEditors(actor) : []
  if (others.length > 0) {
    const names = some(
      others.map((name) => quote(name)),
      3,
    )
    throw new Problem(
      'forbidden',
      `An agent may delete only a board that nobody else has edited, and ${names} edited this one. Ask a person to delete it.`,
    )
  }
  await erase()
}
