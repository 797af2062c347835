const [QUOTE, BACKSLASH, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = new TextEncoder().encode(
  '"\\{}[]',
)

export interface Piece {
  bytes: Uint8Array
  isRecord: boolean
}

/**
 * Cuts a UTF-8 `.tldr` file into its records and what is between them, without copying. The text of a large file
 * would not fit in a Worker's heap, so it is decoded a record at a time. This checks nothing: the pieces of a
 * damaged file add up to the same damaged file.
 */
export function* splitTldr(file: Uint8Array): Generator<Piece> {
  let [start, depth, isInList] = [0, 0, false]
  for (let at = 0; at < file.length; at++) {
    const byte = file[at]
    if (byte === QUOTE) {
      for (at++; at < file.length && file[at] !== QUOTE; at++) if (file[at] === BACKSLASH) at++
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      // `records` is the only list at the top of the file.
      if (++depth === 2) isInList = byte === OPEN_LIST
      if (depth !== 3 || !isInList) continue
      yield { bytes: file.subarray(start, at), isRecord: false }
      start = at
    } else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && depth-- === 3 && isInList) {
      yield { bytes: file.subarray(start, at + 1), isRecord: true }
      start = at + 1
    }
  }
  yield { bytes: file.subarray(start), isRecord: false }
}
