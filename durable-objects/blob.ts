/** JSON goes into SQLite as a BLOB: on Cloudflare a long TEXT parameter is refused. */

const encoder = new TextEncoder()
const decoder = new TextDecoder()

export const toBlob = (value: unknown): Uint8Array => encoder.encode(JSON.stringify(value))
export const fromBlob = <T>(blob: ArrayBuffer | Uint8Array): T => JSON.parse(decoder.decode(blob)) as T
