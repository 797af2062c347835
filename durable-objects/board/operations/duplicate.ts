import type { TLRecord } from '@tldraw/tlschema'
import { type Changes, mediaOf, withMedia } from '../../../canvas/schema.ts'
import type { Actor } from '../../../protocol/actor.ts'
import { uploadIdOf, uploadsPath } from '../../../protocol/uploads.ts'
import type { Parts } from '../parts.ts'
import type { ShapeRow } from '../shape-table.ts'

/** All that a copy of a board starts from. The journal is not copied. */
export interface Original {
  id: string
  title: string
  records: TLRecord[]
  shapes: ShapeRow[]
}

export function original({ about, records, shapes }: Parts): Original {
  const { id, title } = about.summary()
  return { id, title, records: records.all(), shapes: shapes.rows() }
}

/** Fills a new board. Its images point at its own uploads, so that it outlives the original. */
export function copyInto({ about, records, shapes, commit }: Parts, actor: Actor, from: Original): void {
  const { id: board } = about.summary()
  const changes: Changes = new Map(records.all().map((record) => [record.id, { before: record }]))
  for (const record of from.records) {
    const upload = record.typeName === 'asset' ? uploadIdOf(from.id, mediaOf(record) ?? '') : undefined
    const after =
      upload && record.typeName === 'asset' ? withMedia(record, `${uploadsPath(board)}/${upload}`) : record
    changes.set(record.id, { ...changes.get(record.id), after })
  }
  shapes.reserve(from.shapes)
  commit(actor, 'duplicateBoard', changes)
}
