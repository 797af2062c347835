import { createHash } from 'node:crypto'
import { HEAD_BYTES } from '../protocol/file-formats.ts'
import { megabytes } from '../protocol/limits.ts'
import { Problem } from '../protocol/problem.ts'

/** A request's body, which is read once and need not be in memory whole. */
export class IncomingFile {
  private readonly reader: ReadableStreamDefaultReader<Uint8Array>
  private readonly hash = createHash('sha256')
  private readonly peeked: Uint8Array[] = []
  private length = 0

  constructor(body: ReadableStream<Uint8Array> | null) {
    this.reader = (body ?? new Blob([]).stream()).getReader()
  }

  /** The file's start, which `chunks` and `bytes` give again. */
  async head(): Promise<Uint8Array> {
    for (let chunk; this.length < HEAD_BYTES && (chunk = await this.read());) this.peeked.push(chunk)
    return new Blob(this.peeked as Uint8Array<ArrayBuffer>[]).bytes()
  }

  async *chunks(mostBytes: number): AsyncGenerator<Uint8Array> {
    for (let chunk; (chunk = this.peeked.shift() ?? (await this.read()));) {
      if (this.length > mostBytes)
        throw new Problem('too_large', `A file is ${megabytes(mostBytes)} at most.`)
      yield chunk
    }
  }

  async bytes(mostBytes: number): Promise<Uint8Array> {
    const chunks = await Array.fromAsync(this.chunks(mostBytes))
    const whole = new Uint8Array(this.length)
    chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0)
    return whole
  }

  /** Of all that has been read. */
  digest(): string {
    return this.hash.copy().digest('hex')
  }

  /** Leaves the rest of a refused file for `drainBody`. */
  release(): void {
    this.reader.releaseLock()
  }

  private async read(): Promise<Uint8Array | undefined> {
    const { value } = await this.reader.read()
    if (value) this.hash.update(value)
    this.length += value?.length ?? 0
    return value
  }
}
