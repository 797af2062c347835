import { idsOf } from '../../protocol/lists.ts'
import type { Output } from '../../protocol/operations.ts'
import type { Pin } from '../../protocol/operations/context.ts'
import type { Difference, ReceiptEntry, Snapshot, Tally } from '../../protocol/operations/history.ts'
import { count, quote, some } from '../../protocol/wording.ts'
import { more } from './paging.ts'

/** Undo, receipts, snapshots and pins as a model reads them. */

const FEW = 20

const differenceLine = ({ fate, id, summary }: Difference): string => ` ${fate} ${id}: ${summary}`

const tallyText = ({ made, changed, removed }: Tally): string =>
  Object.entries({ made, changed, removed })
    .filter(([, n]) => n > 0)
    .map(([fate, n]) => `${fate} ${n}`)
    .join(', ')

const fatesText = (fates: [string, string[]][]): string =>
  fates
    .filter(([, ids]) => ids.length > 0)
    .map(([fate, ids]) => `${fate} ${some(ids, FEW)}`)
    .join('; ')

function entryLines(entry: ReceiptEntry): string[] {
  const who = `${quote(entry.by)} ${entry.operation}`
  if (entry.kind === 'reading')
    return [`${who}: read ${count(entry.read, 'shape')} (${some(idsOf(entry.shapes), 6)})`]
  const rest = entry.made + entry.changed + entry.removed - entry.shapes.length
  return [
    `change ${entry.change}, ${who}: ${tallyText(entry) || 'no shape'}${entry.undone ? ' (undone)' : ''}`,
    ...entry.shapes.map(
      (shape) => differenceLine(shape) + (shape.undone && !entry.undone ? ' (undone)' : ''),
    ),
    ...(rest > 0 ? [` ${rest} not shown here; a receipt with this change pages through all`] : []),
  ]
}

const snapshotLine = ({ id, name, by, clock, shapes }: Snapshot): string =>
  `${id} ${quote(name)} by ${quote(by)}, ${count(shapes, 'shape')} at clock ${clock}`

const pinLine = ({ id, by, reason, state }: Pin): string =>
  `${id} ${state}, pinned by ${quote(by)}${reason ? ` for ${quote(reason)}` : ''}`

export const HISTORY_TEXTS = {
  undo({ clock, undone, left, notes }: Output<'undo'>): string {
    const fates = [...Map.groupBy(undone, ({ how }) => how)]
    const reasons = left.map(({ id, why }) => `left ${id}: ${why}`)
    return [
      `${fatesText(fates.map(([how, all]) => [how, idsOf(all)])) || 'nothing undone'}. clock ${clock}`,
      ...(left.length > 0 ? [some(reasons, FEW, '\n')] : []),
      ...notes.map((note) => `note: ${note}`),
    ].join('\n')
  },
  receipt: ({ entries, cursor }: Output<'receipt'>): string =>
    [...entries.flatMap(entryLines), ...more(cursor)].join('\n') || 'Nothing read or changed yet.',
  takeSnapshot: (snapshot: Snapshot): string => `took ${snapshotLine(snapshot)}`,
  listSnapshots: ({ snapshots }: Output<'listSnapshots'>): string =>
    snapshots.map(snapshotLine).join('\n') || 'No snapshots.',
  compareSnapshot: ({ shapes, cursor, ...tally }: Output<'compareSnapshot'>): string =>
    [tallyText(tally) || 'No shape differs.', ...shapes.map(differenceLine), ...more(cursor)].join('\n'),
  restoreSnapshot: ({ clock, created, updated, removed }: Output<'restoreSnapshot'>): string =>
    `${fatesText(Object.entries({ created, updated, removed })) || 'no shape changed'}. clock ${clock}`,
  deleteSnapshot: ({ deleted }: Output<'deleteSnapshot'>): string => `deleted ${deleted}`,
  listPins: ({ pins }: Output<'listPins'>): string => pins.map(pinLine).join('\n') || 'No pins.',
}
