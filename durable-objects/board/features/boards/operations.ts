import type { BoardSummary } from '../../../../protocol/operations/boards.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { someQuoted } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import type { Core } from '../../core/core.ts'
import { internal } from '../../core/handler.ts'

type BoardsDeps = Pick<Core, 'info' | 'records' | 'sockets' | 'idempotency' | 'erase'>

export const summary = internal(
  { serial: true, passive: true, isRead: true },
  ({ info, records }: BoardsDeps): BoardSummary & { clock: number } => ({
    ...info.summary(),
    clock: records.clock,
  }),
)

export function renameBoard(
  { info, idempotency, sockets }: BoardsDeps,
  { title }: { title: string },
  caller: Caller,
): BoardSummary {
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

export async function deleteBoard(
  { info, records, erase }: BoardsDeps,
  { ifUnused }: Condition,
  { actor }: Caller,
): Promise<void> {
  if (ifUnused && records.clock > 0) throw new Problem('stale', 'The board has been drawn on.')
  const others = actor.kind === 'agent' ? info.otherEditors(actor) : []
  if (others.length > 0) {
    const names = someQuoted(others, 3)
    throw new Problem(
      'forbidden',
      `An agent may delete only a board that nobody else has edited, and ${names} edited this one. Ask a person to delete it.`,
    )
  }
  await erase()
}
