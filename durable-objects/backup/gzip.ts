import { pipeline } from 'node:stream'
import { createGunzip, createGzip } from 'node:zlib'

/** Uses Node's streams for their backpressure. A failure at either end is thrown to the reader. */

type Chunks = AsyncIterable<Uint8Array>

const OPTIONS = { chunkSize: 256 * 1024 }

export const gzipped = (chunks: Chunks): Chunks => pipeline(chunks, createGzip(OPTIONS), () => {})
export const gunzipped = (chunks: Chunks): Chunks => pipeline(chunks, createGunzip(OPTIONS), () => {})
