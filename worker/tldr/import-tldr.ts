import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js'
import { parseTldr } from '../../canvas/formats/parse-tldr.ts'
import { type Drawing, refuseManyShapes } from '../../canvas/formats/read-tldr.ts'
import { TldrBatches } from '../../canvas/formats/tldr-batches.ts'
import { type PackedDrawing, packRecords } from '../../durable-objects/board/drawing/packed-drawing.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { unwrap } from '../../protocol/problem.ts'
import { notText } from '../cards/from-file.ts'
import type { Env } from '../env.ts'
import type { IncomingFile } from '../incoming-file.ts'
import type { EmbeddedContents } from './embedded-contents.ts'

/** Bytes that are parsed at a time, however large the chunks of a request are. */
const STEP = 65_536

async function* textsOf(file: IncomingFile, name: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(getBOMEncoding(await file.head()) ?? 'utf-8', {
    fatal: true,
    ignoreBOM: false,
  })
  const decode = (bytes?: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined })
    } catch {
      throw notText(name)
    }
  }
  for await (const chunk of file.chunks(LIMITS.drawingBytes))
    for (let at = 0; at < chunk.length; at += STEP) yield decode(chunk.subarray(at, at + STEP))
  yield decode()
}

/** Reads a `.tldr` file as it arrives, and has the studio migrate, check and measure it, a few pages at a time. */
export async function* drawingsInTldr(
  { STUDIO }: Env,
  file: IncomingFile,
  name: string,
  contents: EmbeddedContents,
): AsyncGenerator<Drawing> {
  const batches = new TldrBatches()
  const rest = await parseTldr(textsOf(file, name), async (parsed) =>
    batches.add(await contents.takeFrom(parsed)),
  )
  for (const json of batches.files(rest)) yield unwrap(await STUDIO.readTldr(new TextEncoder().encode(json)))
}

/** Joins the parts of a drawing, each of which has every page's own record, and the assets that it shows. */
export async function packDrawing(
  parts: AsyncIterable<Drawing> | Drawing[],
  contents: EmbeddedContents,
): Promise<PackedDrawing> {
  const whole: PackedDrawing = { records: [], bounds: new Map(), repairs: [] }
  const repeated = new Set<string>()
  let shapes = 0
  for await (const { records, bounds, repairs, notes, metadata } of parts) {
    refuseManyShapes((shapes += records.filter(({ typeName }) => typeName === 'shape').length))
    const restored = []
    for (const record of records) {
      if (!repeated.has(record.id)) restored.push(await contents.restore(record, repairs))
      if (record.typeName === 'page' || record.typeName === 'asset') repeated.add(record.id)
    }
    whole.records.push(...packRecords(restored))
    whole.bounds = new Map([...whole.bounds, ...bounds])
    whole.repairs.push(...repairs)
    whole.notes ??= notes
    whole.metadata ??= metadata
  }
  return whole
}
