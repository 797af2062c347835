import type { TLShape } from '@tldraw/tlschema'
import { quote } from '../../../protocol/wording.ts'
import type { Caller } from '../../idempotency-store.ts'
import type { Found } from '../../workspace/catalog/relations.ts'
import { candidatesFor } from '../agents/candidates.ts'
import { refuseIfRestrained } from '../commit/policy.ts'
import { linksTo } from '../operations/links.ts'
import { sendMessage } from '../operations/messages.ts'
import type { Parts } from '../parts.ts'
import { endsOf } from './content.ts'

/** A board's part in the operations that the workspace does. */

export async function flushIndex({ indexer }: Parts): Promise<object> {
  await indexer.flush()
  return {}
}

/** An agent that a person has restrained on a board may not change its place in the library either. */
export function allowFiling({ agents }: Parts, _input: object, { actor }: Caller): object {
  refuseIfRestrained(agents.restraintsOn(actor))
  return {}
}

/** The shape that is to be related or reviewed, once the library knows it as it is now. */
export async function findForLibrary(
  parts: Parts,
  { shape }: { shape: string },
  caller: Caller,
): Promise<Found> {
  allowFiling(parts, {}, caller)
  const { record } = (await linksTo(parts, [shape], 'shape'))[0]!
  const ends = endsOf(parts.records, parts.records.get(record) as TLShape)
  await parts.indexer.flush()
  return { record, ends }
}

export function announceRelations({ announce }: Parts): object {
  announce('relations')
  return {}
}

export async function askToRefresh(
  parts: Parts,
  input: { shape: string; to?: string; sources: string[] },
  caller: Caller,
): Promise<{ to?: string }> {
  const { fairies, listening, seen } = candidatesFor(parts, caller.actor)
  const to =
    input.to ?? fairies.find(({ abilities }) => abilities.includes('draw'))?.name ?? listening[0] ?? seen[0]
  const text = [
    'Refresh this: check whether it still holds, and edit it where it does not. A person then validates it.',
    ...(input.sources.length > 0
      ? [`What it rests on has changed: ${input.sources.map((source) => quote(source, 200)).join(', ')}.`]
      : []),
  ].join(' ')
  await sendMessage(parts, { text, to, shapes: [input.shape] }, caller)
  return { to }
}
