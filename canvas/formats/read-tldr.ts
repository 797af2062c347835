import { TLDOCUMENT_ID } from '@tldraw/tlschema'
import { parseTldrawJsonFile, type TldrawFileParseError, type TLPageId, type TLRecord } from 'tldraw'
import type { z } from 'zod'
import { LIMITS } from '../../protocol/limits.ts'
import { metadataSchema, type Metadata } from '../../protocol/metadata.ts'
import { Problem } from '../../protocol/problem.ts'
import { clip, count } from '../../protocol/wording.ts'
import { sourceOf } from '../editor/source.ts'
import { WorkingSet } from '../editor/working-set.ts'
import { type Rect, union } from '../../shapes/geometry.ts'
import { measureShapes } from '../outline/measure-shapes.ts'
import { Outline } from '../outline/outline.ts'
import { schema } from '../schema.ts'
import { type FontLoader, withFonts } from '../text/fonts.ts'
import { completeTldr } from './complete-tldr.ts'

/** A `.tldr` file's records, migrated to the current schema and ready to commit. */
export interface Drawing {
  records: TLRecord[]
  /** Of the pages that have shapes. */
  bounds: Map<TLPageId, Rect>
  repairs: string[]
  /** What another program's file held that the records do not. */
  notes?: string[]
  metadata?: Metadata
}

const refusal = (detail: string): Problem => new Problem('bad_file', `${detail} Nothing was imported.`)

/**
 * Parses, migrates and repairs a `.tldr` file, or throws a `Problem` that says what is wrong with it.
 *
 * @example
 * const { changes } = mergeDrawing(await readTldr(json, fonts), source, outline)
 */
export async function readTldr(json: string, fonts: FontLoader): Promise<Drawing> {
  try {
    return await read(json, fonts)
  } catch (error) {
    // tldraw's validators accept some values, mostly in rich text, on which its own code then throws.
    if (error instanceof TypeError)
      throw refusal('The file is damaged: a record in it has a value of the wrong kind.')
    throw error
  }
}

async function read(json: string, fonts: FontLoader): Promise<Drawing> {
  const repairs: string[] = []
  let parsed = parseTldrawJsonFile({ json, schema })
  if (!parsed.ok && parsed.error.type === 'invalidRecords' && !isNewer(json)) {
    const completed = await WorkingSet.over(sourceOf([]), ({ editor }) => completeTldr(editor, json, repairs))
    parsed = completed ? parseTldrawJsonFile({ json: completed, schema }) : parsed
  }
  if (!parsed.ok) throw refusal(causeOf(parsed.error, json))
  const given = Object.values(parsed.value.serialize('document')).filter(
    ({ typeName }) => typeName !== 'document',
  )
  const cut = given.filter(({ id }) => !id.isWellFormed()).length
  if (cut > 0) repairs.push(`${count(cut, 'id')} with half of a character, as from a cut emoji → made whole`)
  const records = repairReferences(cut > 0 ? given.map(withWholeIds) : given, repairs)

  const source = sourceOf(records)
  refuseManyShapes(records.filter((record) => record.typeName === 'shape').length)
  const outermost = source.pages().flatMap(({ id }) => source.childIds(id))
  const entries = await withFonts(fonts, async () => {
    const outline = new Outline()
    await measureShapes(source, outline, outermost, (id) => id)
    return outline.all()
  })
  const bounds = new Map(
    [...Map.groupBy(entries, ({ page }) => page)].map(([page, onPage]) => [
      page,
      union(onPage.flatMap((entry) => [entry, entry.title ?? entry])),
    ]),
  )
  const { data: metadata, error } = metadataSchema
    .optional()
    .safeParse(parsed.value.get(TLDOCUMENT_ID)?.meta.drawroom)
  if (!error) return { records, bounds, repairs, metadata }
  const [{ path, message }] = error.issues as [z.core.$ZodIssue]
  throw refusal(`The file's ${clip(['meta.drawroom', ...path].join('.'), 200)} is damaged: ${message}.`)
}

export function refuseManyShapes(shapes: number): void {
  if (shapes > LIMITS.fileShapes)
    throw new Problem('too_large', `The file has ${shapes} shapes; the limit is ${LIMITS.fileShapes}.`)
}

function causeOf(error: TldrawFileParseError, json: string): string {
  const because = (cause: unknown): string =>
    clip(
      (cause instanceof Error ? cause.message : String(cause)).replace(/Expected one of .*, got/, 'got'),
      300,
    )
  if (error.type === 'v1File')
    return 'The file is from tldraw v1, whose format is another. Open it on tldraw.com, which converts it, and save a copy.'
  if (error.type === 'notATldrawFile' && error.cause instanceof SyntaxError)
    return `The file is damaged or cut short: it is not whole JSON (${because(error.cause)}).`
  if (error.type === 'fileFormatVersionTooNew' || isNewer(json))
    return 'The file was saved by a newer tldraw than the one in this Drawroom.'
  switch (error.type) {
    case 'migrationFailed':
      return `The file is damaged: tldraw could not bring it up to date (${error.reason}).`
    case 'invalidRecords':
      return `The file has a record that is damaged, or of a kind that stock tldraw lacks: ${because(error.cause)}.`
    case 'notATldrawFile':
      return `The file is JSON, but not a tldraw drawing (${because(error.cause)}).`
  }
}

function isNewer(json: string): boolean {
  const ours = schema.serialize()
  const file = JSON.parse(json) as { tldrawFileFormatVersion?: number; schema?: Partial<typeof ours> } | null
  const versions = Object.entries(file?.schema?.sequences ?? {})
  const isAhead = ([name, version]: [string, number]): boolean => version > (ours.sequences[name] ?? Infinity)
  return (
    Number(file?.tldrawFileFormatVersion) > 1 ||
    Number(file?.schema?.schemaVersion) > ours.schemaVersion ||
    versions.some(isAhead)
  )
}

/** A board takes no id with half a surrogate pair, so that half is spelled as its number, wherever the id is named. */
function withWholeIds<Fields extends object>(fields: Fields): Fields {
  const whole = Object.entries(fields).map(([key, value]): [string, unknown] => {
    if (key === 'props') return [key, withWholeIds(value)]
    const isId = /^id$|Id$/.test(key) && typeof value === 'string'
    return [key, isId ? value.replace(/\p{Cs}/gu, (half) => half.charCodeAt(0).toString(16)) : value]
  })
  return Object.fromEntries(whole) as Fields
}

/** Moves shapes with a missing parent to the first page, where tldraw would hide them, and drops broken bindings. */
function repairReferences(records: TLRecord[], repairs: string[]): TLRecord[] {
  const byId = new Map<string, TLRecord>(records.map((record) => [record.id, record]))
  const [firstPage] = sourceOf(records).pages()
  const typeOf = (id: string): string | undefined => (byId.get(id) as { type?: string } | undefined)?.type
  const lost = { shapes: 0, bindings: 0 }
  const kept = records.flatMap((record): TLRecord[] => {
    if (record.typeName === 'binding') {
      const isValid =
        typeOf(record.fromId) === 'arrow' && !['arrow', 'group', undefined].includes(typeOf(record.toId))
      return isValid ? [record] : (lost.bindings++, [])
    }
    if (record.typeName !== 'shape') return [record]
    let depth = 0
    for (let at = byId.get(record.parentId); at?.typeName === 'shape'; at = byId.get(at.parentId)) {
      if (at === record || at.type === 'arrow')
        throw refusal('The file is damaged: a shape is inside itself, or inside an arrow.')
      if (++depth > LIMITS.nesting)
        throw new Problem('too_large', `Frames and groups nest ${LIMITS.nesting} deep at most.`)
    }
    return byId.has(record.parentId) ? [record] : (lost.shapes++, [{ ...record, parentId: firstPage!.id }])
  })
  if (lost.shapes > 0)
    repairs.push(`${count(lost.shapes, 'shape')} in a frame or page that the file lacks → on its first page`)
  if (lost.bindings > 0)
    repairs.push(`${count(lost.bindings, 'arrow end')} attached to nothing that can hold one → let go`)
  return kept
}
