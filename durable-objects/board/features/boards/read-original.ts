import type { TLRecord } from '@tldraw/tlschema'
import { mediaOf } from '../../../../canvas/schema.ts'
import { isCard } from '../../../../cards/record.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { uploadIdOf } from '../../../../protocol/uploads.ts'
import { toBlob } from '../../../blob.ts'
import type { Core } from '../../core/core.ts'
import { internal } from '../../core/handler.ts'
import type { ShapeRow } from '../../core/shape-table.ts'

/** A board is read for a copy in small batches, as it was at one clock. The journal gives whatever has changed since. */

type OriginalDeps = Pick<Core, 'sql' | 'info' | 'records' | 'shapes' | 'journal'>

export interface Original {
  title: string
  clock: number
  shapes: number
}

/** Records with all that they rely on, so that they can be committed by themselves. Some may have been in earlier batches. */
export interface Batch {
  records: TLRecord[]
  shapes: ShapeRow[]
}

/** A batch ends after this many records, bytes or uploads. */
const BATCH = { records: 50, bytes: 200_000, uploads: 10 }

/** The ranges of ids in the order that they are read. The first has the pages, and is one batch. An asset goes only with its shapes. */
const RANGES = [
  ['c', 'page;'],
  ['page;', '~'],
  ['binding:', 'binding;'],
] as const

export const original = internal(
  { serial: true, passive: true, isRead: true },
  ({ info, records, journal }: OriginalDeps): Original => {
    // The rest of a drag that is under way must be an entry of its own.
    journal.endGestures()
    const { title, shapes } = info.summary()
    return { title, shapes, clock: records.clock }
  },
)

function reliedOnBy(record: TLRecord): string[] {
  if (record.typeName === 'binding') return [record.fromId, record.toId]
  if (record.typeName !== 'shape') return []
  const asset = 'assetId' in record.props ? record.props.assetId : null
  return asset ? [record.parentId, asset] : [record.parentId]
}

function uploadsOf(board: string, record: TLRecord): string[] {
  const ids = isCard(record)
    ? [record.props.whole, record.props.file]
    : [record.typeName === 'asset' && uploadIdOf(board, mediaOf(record) ?? '')]
  return ids.filter((id): id is string => Boolean(id))
}

/** The next ids in a range, of the records that there are now or that have changed since a clock. */
const idsAfter = ({ sql }: OriginalDeps, after: string, end: string, clock: number, limit: number): string[] =>
  sql.values<string>(
    `WITH present AS (SELECT id FROM documents WHERE id > ?1 AND id < ?2 ORDER BY id LIMIT ?4)
     SELECT id FROM present UNION
     SELECT record FROM journal CROSS JOIN journal_records ON entry = id WHERE journal.clock > ?3 AND +record > ?1 AND +record < ?2
     ORDER BY 1 LIMIT ?4`,
    ...[after, end, clock, limit],
  )

/** The reply has no `cursor` after the last batch. `uploads` are those that the batch refers to. */
export const readOriginal = internal(
  { passive: true, isRead: true },
  (
    deps: OriginalDeps,
    { clock, cursor = RANGES[0][0] }: { clock: number; cursor?: string },
  ): { batch: Batch; uploads: string[]; cursor?: string } => {
    const { info, records, shapes, journal } = deps
    if (clock < journal.start)
      throw new Problem('stale', 'The board changed too much while it was being copied. Try again.')
    const { id: board } = info.summary()
    const hasChanged = records.clock > clock
    const taken = new Map<string, TLRecord>()
    const uploads = new Set<string>()
    let bytes = 0
    function take(id: string): void {
      if (taken.has(id)) return
      const change = hasChanged && journal.firstChangeAfter(clock, id)
      const record = change ? change.before : records.get(id)
      if (!record) return
      taken.set(id, record)
      bytes += toBlob(record).length
      for (const upload of uploadsOf(board, record)) uploads.add(upload)
      reliedOnBy(record).forEach(take)
    }
    const isFull = (): boolean =>
      taken.size >= BATCH.records || bytes >= BATCH.bytes || uploads.size >= BATCH.uploads

    const range = RANGES.findIndex(([start, end]) => cursor >= start && cursor < end)
    const ids = idsAfter(deps, cursor, RANGES[range]![1], clock, range === 0 ? -1 : BATCH.records)
    const last = ids.find((id, i) => (take(id), range > 0 && (isFull() || i + 1 === BATCH.records)))
    const all = [...taken.values()]
    const rows = all.flatMap((record) => (record.typeName === 'shape' ? shapes.row(record.id)! : []))
    return { batch: { records: all, shapes: rows }, uploads: [...uploads], cursor: last ?? RANGES[range + 1]?.[0] }
  },
)
