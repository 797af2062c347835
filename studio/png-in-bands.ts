import { Buffer } from 'node:buffer'
import { Readable } from 'node:stream'
import { crc32, createDeflate } from 'node:zlib'
import type { Bitmap } from './bitmap.ts'

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex')
/** Eight bits for each of red, green, blue and alpha, with no interlacing. */
const RGBA = [8, 6, 0, 0, 0]
/** The filter that stores each byte as its difference from the pixel on its left. */
const SUB = 1
/** Rows that are filtered at once. */
const ROWS = 64

function bigEndian(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32BE(value)
  return bytes
}

const chunkOf = (type: string, data: Uint8Array): Uint8Array =>
  Buffer.concat([bigEndian(data.length), Buffer.from(type), data, bigEndian(crc32(data, crc32(type)))])

function* filteredRows(bands: Iterable<Bitmap>): Generator<Uint8Array> {
  for (const { width, height, pixels } of bands) {
    const length = 4 * width
    for (let y = 0, from = 0; y < height; y += ROWS) {
      const rows = new Uint8Array(Math.min(ROWS, height - y) * (1 + length))
      for (let to = 0; to < rows.length;) {
        rows[to++] = SUB
        for (let i = 0; i < length; i++, from++) rows[to++] = pixels[from]! - (i < 4 ? 0 : pixels[from - 4]!)
      }
      yield rows
    }
  }
}

/** The parts of a PNG file, from bands of its rows. The libraries' encoders need the whole image in memory, and copy it. */
export async function* pngParts(
  width: number,
  height: number,
  bands: Iterable<Bitmap>,
): AsyncGenerator<Uint8Array> {
  const header = Buffer.concat([bigEndian(width), bigEndian(height), Buffer.from(RGBA)])
  yield Buffer.concat([SIGNATURE, chunkOf('IHDR', header)])
  const deflated = Readable.from(filteredRows(bands), { objectMode: false }).compose(
    createDeflate({ level: 3, chunkSize: 2 ** 18 }),
  )
  for await (const data of deflated) yield chunkOf('IDAT', data as Uint8Array)
  yield chunkOf('IEND', new Uint8Array())
}
