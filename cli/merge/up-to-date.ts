import { createTLSchema, type TLRecord } from '@tldraw/tlschema'
import { clip } from '../../protocol/wording.ts'
import { Failure } from '../failure.ts'
import { type Drawing, recordsOf } from '../mirror/drawing.ts'

const schema = createTLSchema()

export const NO_DRAWING: Drawing = { tldrawFileFormatVersion: 1, schema: schema.serialize(), records: [] }

/** Migrates a drawing to our version of tldraw and validates it, so that it can be compared field by field. */
export function upToDate(drawing: Drawing, name: string): Drawing {
  try {
    const store = Object.fromEntries(recordsOf(drawing).map((record) => [record.id, record]))
    const migrated = schema.migrateStoreSnapshot({
      store,
      schema: drawing.schema as ReturnType<typeof schema.serialize>,
    })
    if (migrated.type === 'error') throw new Error(`tldraw cannot bring it up to date (${migrated.reason})`)
    const records = Object.values<TLRecord>(migrated.value)
    for (const record of records) schema.types[record.typeName].validate(record)
    return { ...NO_DRAWING, records: records as unknown as Drawing['records'] }
  } catch (error) {
    throw new Failure(
      'failed',
      `${name} is damaged, or from a newer tldraw: ${clip((error as Error).message, 300)}`,
    )
  }
}
