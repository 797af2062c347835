import { Problem } from '../../protocol/problem.ts'

/** The longest line accepted, in characters. Real rows are far shorter. */
const LONGEST = 12_000_000

export class LineReader {
  private readonly decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })
  private rest = ''

  /** The lines that this chunk completes. */
  take(chunk: Uint8Array | ArrayBuffer): string[] {
    const lines = this.decoder.decode(chunk, { stream: true }).split('\n')
    lines[0] = this.rest + lines[0]!
    this.rest = lines.pop()!
    if (this.rest.length > LONGEST) throw new Problem('bad_file', 'This is not a Drawroom archive.')
    return lines
  }
}

export function* chunksOf(lines: Iterable<string>, size: number): Generator<Uint8Array> {
  const encoder = new TextEncoder()
  let text = ''
  function* flush(): Generator<Uint8Array> {
    const bytes = encoder.encode(text)
    text = ''
    for (let at = 0; at < bytes.length; at += size) yield bytes.slice(at, at + size)
  }
  for (const line of lines) if ((text += `${line}\n`).length >= size) yield* flush()
  yield* flush()
}
