/** JSON goes into SQLite as a BLOB: on Cloudflare a long TEXT parameter is refused. */

const encoder = new TextEncoder()
const decoder = new TextDecoder()

export const toBlob = (value: unknown): Uint8Array => encoder.encode(JSON.stringify(value))
export const fromBlob = <T>(blob: ArrayBuffer | Uint8Array): T => JSON.parse(decoder.decode(blob)) as T

/** SQL for the items of a list that is bound as one blob, as in `id IN ${AMONG}`. */
export const AMONG = '(SELECT value FROM json_each(CAST(? AS TEXT)))'
