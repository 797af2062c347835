import { z } from 'zod'
import { schema } from '../../canvas/schema.ts'
import { isBoardId } from '../../protocol/board-id.ts'
import { Problem } from '../../protocol/problem.ts'
import { UPLOAD_ID } from '../../protocol/uploads.ts'
import { MIGRATIONS } from '../migrations.ts'
import { gunzipped } from './gzip.ts'
import { LineReader } from './lines.ts'

/**
 * An archive is gzipped JSON lines, covered by gzip's checksum. A line that starts with `{"part"` opens a
 * section: the archive's header, a Durable Object's tables, an upload's bytes in base 64, or the end marker.
 */

export const FORMAT = 1

const board = z.string().refine(isBoardId)
const applied = z.int().min(1)

const heading = z.discriminatedUnion('part', [
  z.object({
    part: z.literal('drawroom'),
    format: z.int(),
    version: z.string(),
    at: z.iso.datetime(),
    schema: z.looseObject({}),
  }),
  z.object({ part: z.literal('workspace'), applied }),
  z.object({ part: z.literal('board'), board, applied }),
  z.object({ part: z.literal('fairy'), board, id: z.string().regex(/^f\d+$/), applied }),
  z.object({ part: z.literal('upload'), board, id: z.string().regex(UPLOAD_ID), type: z.string() }),
  z.object({ part: z.literal('end') }),
])

export type Heading = z.infer<typeof heading>

const damaged = (): Problem =>
  new Problem('bad_file', 'The archive is damaged or cut short, or is not from `drawroom backup`.')
const newer = (): Problem =>
  new Problem('bad_file', 'The archive is from a newer Drawroom. Update this one first.')

function headingIn(line: string, isFirst: boolean): Heading {
  const given = JSON.parse(line) as { format?: number }
  if (isFirst && Number(given.format) > FORMAT) throw newer()
  const read = heading.parse(given)
  if (isFirst !== (read.part === 'drawroom')) throw damaged()
  if (read.part === 'drawroom' && !schema.getMigrationsSince(read.schema as never).ok) throw newer()
  if ('applied' in read && read.applied > MIGRATIONS[read.part].length) throw newer()
  return read
}

/** Yields each section heading, and batches of the lines between. Throws if the archive is damaged or incomplete. */
export async function* readArchive(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Heading | string[]> {
  const reader = new LineReader()
  const seen: Heading['part'][] = []
  try {
    for await (const chunk of gunzipped(bytes)) {
      let run: string[] = []
      for (const line of reader.take(chunk)) {
        if (seen.at(-1) === 'end') throw damaged()
        if (seen.length > 0 && !line.startsWith('{"part"')) run.push(line)
        else {
          const read = headingIn(line, seen.length === 0)
          if (!seen.includes(read.part)) seen.push(read.part)
          yield* [run, read]
          run = []
        }
      }
      yield run
    }
  } catch (error) {
    throw error instanceof Problem ? error : damaged()
  }
  if (seen[1] !== 'workspace' || seen.at(-1) !== 'end') throw damaged()
}
