import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'

/** The fields in which an asset or a card embeds a file. */
const FILE_FIELDS = new Set(['src', 'image', 'file'])
const BASE64_START = /^data:[^,]{0,200};base64,/i
/** Characters that are decoded at a time. */
const STEP = 65_536

/** A string of a `.tldr` file that arrives in chunks. A data URL that is too long for a record is decoded as it comes, and so is never text. */
export class LongString {
  private text = ''
  private parts: Uint8Array[] | undefined
  private bytes = 0
  private isDamaged = false
  private mayBeFile: boolean

  constructor(field: string | null) {
    this.mayBeFile = FILE_FIELDS.has(field!)
  }

  /** Of what it holds as text. */
  get length(): number {
    return this.text.length
  }

  add(chunk: string): void {
    this.text += chunk
    if (this.parts && this.text.length > STEP) this.decode(false)
    if (!this.mayBeFile || this.text.length <= LIMITS.recordBytes) return
    this.mayBeFile = false
    if (!BASE64_START.test(this.text)) return
    this.text = this.text.replace(BASE64_START, '')
    this.parts = []
  }

  /** Returns the text, or for a file a short data URL, under which it puts the bytes in `files`. */
  end(files: Map<string, Uint8Array | undefined>): string {
    if (!this.parts) return this.text
    this.decode(true)
    const whole = new Uint8Array(this.bytes)
    this.parts.splice(0).reduce((at, part) => (whole.set(part, at), at + part.length), 0)
    const address = `data:,${crypto.randomUUID()}`
    files.set(address, this.isDamaged ? undefined : whole)
    return address
  }

  private decode(isLast: boolean): void {
    const text = this.text.replace(/\s/g, '')
    const end = isLast ? text.length : text.length - (text.length % 4)
    this.text = text.slice(end)
    try {
      this.parts!.push(Uint8Array.fromBase64(text.slice(0, end)))
      this.bytes += this.parts!.at(-1)!.length
    } catch {
      this.isDamaged = true
    }
    if (this.bytes > LIMITS.cardFileBytes)
      throw new Problem(
        'too_large',
        `An embedded file is ${megabytes(LIMITS.cardFileBytes)} at most. Nothing was imported.`,
      )
  }
}
