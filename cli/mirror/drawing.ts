import { hash } from 'node:crypto'
import type { TLRecord } from '@tldraw/tlschema'
import { z } from 'zod'
import { isBoardId } from '../../protocol/board-id.ts'
import { conflictOf } from '../../protocol/conflicts.ts'
import { isRecord } from '../../protocol/json-schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { linkOf, placeInProject } from '../../protocol/links.ts'
import { compact, metadataSchema, type Metadata } from '../../protocol/metadata.ts'
import { boardTitle } from '../../protocol/operations/boards.ts'
import { Failure } from '../failure.ts'
import { jsonOf, textOf } from '../files.ts'

const fileSchema = z.looseObject({
  tldrawFileFormatVersion: z.number(),
  schema: z.unknown(),
  records: z.array(z.looseObject({ id: z.string(), typeName: z.string() })),
})

/** A `.tldr` file. Only the server validates its records. */
export type Drawing = z.infer<typeof fileSchema>

/** Records of who viewed a drawing and where. They are dropped, since they would change a file that nobody drew in. */
const VIEWER_RECORD_TYPES = new Set([
  'user',
  'camera',
  'pointer',
  'instance',
  'instance_page_state',
  'instance_presence',
])

export function parseDrawing(bytes: Uint8Array, name: string): Drawing {
  const { data } = fileSchema.safeParse(jsonOf(textOf(bytes, name), name))
  if (!data) throw new Failure('failed', `${name} is JSON, but not a drawing from tldraw 2 or later.`)
  return { ...data, records: data.records.filter(({ typeName }) => !VIEWER_RECORD_TYPES.has(typeName)) }
}

const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)
/** Sorts `id` first, so that a diff's hunk starts with the id of its record. */
const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number =>
  Number(b === 'id') - Number(a === 'id') || byText(a, b)

export const inOrder = (_: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).toSorted(byKey)) : value

/**
 * The same drawing always gives the same text, with a value on each line. If that would be more than an import
 * takes, once git has turned its line ends into CRLF, there is a record on each line instead.
 */
export function stableText(drawing: Drawing, mostBytes: number = LIMITS.drawingBytes): string {
  const records = drawing.records.toSorted((a, b) => byText(a.id, b.id))
  const text = `${JSON.stringify({ ...drawing, records }, inOrder, 2)}\n`
  const bytes = Buffer.byteLength(text)
  if (2 * bytes <= mostBytes || bytes + text.split('\n').length <= mostBytes) return text
  const rest = JSON.stringify({ ...drawing, records: undefined }, inOrder).slice(1)
  return `{"records":[\n${records.map((record) => JSON.stringify(record, inOrder)).join(',\n')}\n],${rest}\n`
}

/** Writes a board's title and id into the document record, where stock tldraw keeps them through an edit. */
export const labelled = (drawing: Drawing, { id, title }: { id: string; title: string }): Drawing => ({
  ...drawing,
  records: drawing.records.map((record) =>
    record.typeName === 'document'
      ? {
          ...record,
          name: title,
          meta: { drawroom: isRecord(record.meta) ? record.meta.drawroom : undefined, drawroomBoard: id },
        }
      : record,
  ),
})

/** The records as tldraw types them. They may come from a damaged file, unless `upToDate` has checked them. */
export const recordsOf = ({ records }: Drawing): TLRecord[] => records as unknown as TLRecord[]

export function metadataOf({ records }: Drawing): Metadata {
  const meta = records.find(({ typeName }) => typeName === 'document')?.meta
  return metadataSchema.safeParse(isRecord(meta) && meta.drawroom).data ?? {}
}

export const summarySchema = z.object({
  id: z.string().optional(),
  title: z.string().optional(),
  shapes: z.number(),
  conflicts: z.number().default(0),
  /** The paths in the project that its shapes link to. */
  linked: z.array(z.string()).default(() => []),
  /** A hash of its fingerprints of that code. */
  stamps: z.string().default(''),
  /** A hash of the title, the metadata and the records, independent of the file's formatting and encoding. */
  digest: z.string(),
})

export type Summary = z.infer<typeof summarySchema>

export function summaryOf(drawing: Drawing): Summary {
  const { records } = drawing
  const document = records.find(({ typeName }) => typeName === 'document')
  const id = isRecord(document?.meta) ? String(document.meta.drawroomBoard) : ''
  const title = boardTitle.safeParse(document?.name).data
  const drawn = records.filter((record) => record !== document)
  const { metadata } = compact({ metadata: isRecord(document?.meta) && document.meta.drawroom })
  const content = stableText(
    { tldrawFileFormatVersion: 1, schema: undefined, title, metadata, records: drawn },
    Infinity,
  )
  return {
    id: isBoardId(id) ? id : undefined,
    title,
    shapes: records.filter(({ typeName }) => typeName === 'shape').length,
    conflicts: recordsOf(drawing).filter(conflictOf).length,
    linked: [...new Set(recordsOf(drawing).flatMap((record) => placeInProject(linkOf(record))?.path ?? []))],
    stamps: hash('sha1', JSON.stringify(metadataOf(drawing).sources ?? {})),
    digest: hash('sha256', content),
  }
}
