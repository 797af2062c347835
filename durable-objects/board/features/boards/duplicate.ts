import { gunzipSync, gzipSync } from 'node:zlib'
import type { TLRecord } from '@tldraw/tlschema'
import { type Changes, mediaOf, withMedia } from '../../../../canvas/schema.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { uploadIdOf, uploadsPath } from '../../../../protocol/uploads.ts'
import { fromBlob, toBlob } from '../../../blob.ts'
import type { Core } from '../../core/core.ts'
import { internal } from '../../core/handler.ts'
import type { ShapeRow } from '../../core/shape-table.ts'

/** All that a copy of a board starts from. The journal is not copied. */
export interface Original {
  id: string
  title: string
  /** Each a gzipped `Page`. As objects, all the records of a large board would not fit in memory beside their original. */
  pages: Uint8Array[]
}

type CopyDeps = Pick<Core, 'info' | 'records' | 'shapes' | 'commit'>

interface Page {
  /** The first page's include those that are on none. */
  records: TLRecord[]
  shapes: ShapeRow[]
}

export const original = internal(
  { serial: true, passive: true },
  ({ info, records, shapes }: CopyDeps): Original => {
    const { id, title } = info.summary()
    const pages = records.pages().map(({ id: page }, i) => {
      const own = [...(i === 0 ? records.offPages() : []), ...records.onPage(page)]
      return gzipSync(toBlob({ records: own, shapes: shapes.rowsOn(page) } satisfies Page), { level: 1 })
    })
    return { id, title, pages }
  },
)

/** Fills a new board. Its images point at its own uploads, so that it outlives the original. */
export function copyInto({ info, records, shapes, commit }: CopyDeps, actor: Actor, from: Original): void {
  const { id: board } = info.summary()
  const ownOf = (record: TLRecord): TLRecord => {
    if (record.typeName !== 'asset') return record
    const upload = uploadIdOf(from.id, mediaOf(record) ?? '')
    return upload ? withMedia(record, `${uploadsPath(board)}/${upload}`) : record
  }
  let changes: Changes = new Map(records.all().map((record) => [record.id, { before: record }]))
  for (const packed of from.pages) {
    const page = fromBlob<Page>(gunzipSync(packed))
    for (const record of page.records)
      changes.set(record.id, { ...changes.get(record.id), after: ownOf(record) })
    // An arrow may be bound to a shape on a later page.
    const later: Changes = new Map()
    for (const [id, { after }] of changes) {
      if (after?.typeName !== 'binding' || changes.has(after.toId) || records.get(after.toId)) continue
      later.set(id, { after })
      changes.delete(id)
    }
    shapes.reserve(page.shapes)
    commit(actor, 'duplicateBoard', changes)
    changes = later
  }
}
