import { pipeline } from 'node:stream'
import { constants, crc32, createGunzip, deflateRawSync } from 'node:zlib'

type Chunks = AsyncIterable<Uint8Array>

/** Uses Node's streams for their backpressure. A failure at either end is thrown to the reader. */
export const gunzipped = (chunks: Chunks): Chunks =>
  pipeline(chunks, createGunzip({ chunkSize: 256 * 1024 }), () => {})

/** The checksum and the length of all that has gone into a gzip file. It is all that is needed to go on writing one. */
export interface GzipTally {
  crc: number
  length: number
}

export const GZIP_START = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3)

/** Compresses the next bytes of a gzip file, with no reference to those before, and adds them to `tally`. */
export function gzipMore(tally: GzipTally, bytes: Uint8Array): Uint8Array {
  tally.crc = crc32(bytes, tally.crc)
  tally.length += bytes.length
  return deflateRawSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH })
}

/** An empty last block, and gzip's trailer. */
export function gzipEnd({ crc, length }: GzipTally): Uint8Array {
  const end = new DataView(new ArrayBuffer(10))
  end.setUint8(0, 3)
  end.setUint32(2, crc, true)
  end.setUint32(6, length % 2 ** 32, true)
  return new Uint8Array(end.buffer)
}
