import type { TLRecord } from '@tldraw/tlschema'
import { type Changes, mediaOf, withMedia } from '../../../../canvas/schema.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { uploadIdOf, uploadsPath } from '../../../../protocol/uploads.ts'
import type { Core } from '../../core/core.ts'
import { COPY } from '../../core/journal.ts'
import type { Batch } from './read-original.ts'

type CopyDeps = Pick<Core, 'sql' | 'info' | 'records' | 'shapes' | 'commit'>

/**
 * Adds a batch of the board `from` to its copy, without the records that the copy has already. The first batch replaces
 * those that a new board starts with. Images point at the copy's own uploads, so that it outlives the original.
 */
export function fillCopy({ sql, info, records, shapes, commit }: CopyDeps, actor: Actor, from: string, batch: Batch): void {
  const { id: board } = info.summary()
  const ownOf = (record: TLRecord): TLRecord => {
    if (record.typeName !== 'asset') return record
    const upload = uploadIdOf(from, mediaOf(record) ?? '')
    return upload ? withMedia(record, `${uploadsPath(board)}/${upload}`) : record
  }
  const replaced = records.clock === 0 ? records.all() : []
  const changes: Changes = new Map(replaced.map((record) => [record.id, { before: record }]))
  for (const record of batch.records)
    if (changes.has(record.id) || !records.get(record.id))
      changes.set(record.id, { ...changes.get(record.id), after: ownOf(record) })
  sql.transaction(() => {
    shapes.reserve(batch.shapes.filter(({ id }) => changes.has(id)))
    commit(actor, COPY, changes)
  })
}
