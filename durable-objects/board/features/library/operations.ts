import type { TLShape } from '@tldraw/tlschema'
import { linkOf } from '../../../../protocol/links.ts'
import type { ChangedSource } from '../../../../protocol/operations/relations.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import type { Found } from '../../../workspace/catalog/relations.ts'
import { internal } from '../../core/handler.ts'
import { candidatesFor } from '../fairies/candidates.ts'
import { linksTo } from '../../core/shape-links.ts'
import { shapesWithChangedCode } from '../sources/stamps-in-use.ts'
import { sendMessage } from '../steering/message-operations.ts'
import { endsOf } from './content.ts'
import type { LibraryDeps } from './deps.ts'

/** A board's part in the operations that the workspace does. */

export const flushIndex = internal({ passive: true }, async ({ indexer }: LibraryDeps): Promise<object> => {
  await indexer.flush()
  return {}
})

/** An agent that a person has restrained on a board may not change its place in the library either. */
export const allowFiling = internal({ passive: true, refusedIf: 'fenced' }, (): object => ({}))

/** The shape that is to be related or reviewed, once the library knows it as it is now. */
export const findForLibrary = internal(
  { refusedIf: 'fenced' },
  async (deps: LibraryDeps, { shape }: { shape: string }): Promise<Found> => {
    const { record } = (await linksTo(deps, [shape], 'shape'))[0]!
    const ends = endsOf(deps.records, deps.records.get(record) as TLShape)
    await deps.indexer.flush()
    return { record, ends }
  },
)

export const announceRelations = internal(
  {},
  ({ announce }: LibraryDeps, { isEdit }: { isEdit: boolean }): object => {
    announce('relations')
    if (isEdit) announce('metadata')
    return {}
  },
)

export const askToRefresh = internal(
  {},
  async (
    deps: LibraryDeps,
    input: { shape: string; to?: string; sources: { name: string; fate: ChangedSource['fate'] }[] },
    caller: Caller,
  ): Promise<{ to?: string }> => {
    const { fairies, listening, seen } = candidatesFor(deps, caller.actor)
    const to =
      input.to ?? fairies.find(({ abilities }) => abilities.includes('draw'))?.name ?? listening[0] ?? seen[0]
    const code = deps.shapes.idOf(input.shape)
    const link =
      code && shapesWithChangedCode(deps).includes(code) ? [linkOf(deps.records.get(code) as TLShape)!] : []
    const sources = [
      ...link.map((each) => quote(each, 200)),
      ...input.sources.map(({ name, fate }) => quote(name, 200) + (fate === 'changed' ? '' : ` (${fate})`)),
    ]
    const text = [
      'Refresh this: check whether it still holds, and edit it where it does not. A person then validates it.',
      ...(sources.length > 0 ? [`What it rests on has changed: ${sources.join(', ')}.`] : []),
    ].join(' ')
    await sendMessage(deps, { kind: 'refresh', text, words: '', to, shapes: [input.shape] }, caller)
    return { to }
  },
)
