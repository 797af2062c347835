/**
 * Makes a wasm module burn fuel, from an exported global, for each turn of a loop, each call and each
 * block of memory that it copies, and trap when there is none left. QuickJS's own interrupt is not asked
 * inside its builtins, and on Cloudflare the clock stands still while code runs, so nothing else would
 * stop every script in time.
 */

const SECTION = { global: 6, export: 7, code: 10 }
const OP = {
  unreachable: 0x00,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  table: 0x0e,
  call: 0x10,
  callIndirect: 0x11,
  get: 0x23,
  set: 0x24,
  const: 0x41,
  lessThan: 0x48,
  sub: 0x6b,
  shiftRight: 0x76,
  prefix: 0xfc,
}
const MEMORY_COPY = 10
const MEMORY_FILL = 11
const [I32, MUTABLE, VOID, GLOBAL_EXPORT] = [0x7f, 1, 0x40, 3]
/** 2 ** 30 as a signed LEB128: enough to start up on, before the real allowance is set. */
const PLENTY = [0x80, 0x80, 0x80, 0x80, 0x04]

const leb = (n: number): number[] => (n < 0x80 ? [n] : [(n & 0x7f) | 0x80, ...leb(n >>> 7)])
const sized = (bytes: Uint8Array): Buffer => Buffer.concat([Uint8Array.from(leb(bytes.length)), bytes])

class Reader {
  at = 0
  readonly bytes: Uint8Array

  constructor(bytes: Uint8Array) {
    this.bytes = bytes
  }

  byte(): number {
    return this.bytes[this.at++]!
  }

  number(): number {
    const byte = this.byte()
    return byte < 0x80 ? byte : (byte & 0x7f) + 128 * this.number()
  }

  sized(): Uint8Array {
    const length = this.number()
    return this.bytes.subarray(this.at, (this.at += length))
  }
}

export function meterWasm(wasm: Uint8Array<ArrayBuffer>): Uint8Array {
  const reader = new Reader(wasm.subarray(8))
  const parts: Uint8Array[] = [wasm.subarray(0, 8)]
  let fuel = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(
    ({ kind }) => kind === 'global',
  ).length
  while (reader.at < reader.bytes.length) {
    const id = reader.byte()
    const section = new Reader(reader.sized())
    const count = section.number()
    const appended = (...items: number[][]): Uint8Array =>
      Buffer.concat([
        Uint8Array.from(leb(count + items.length)),
        section.bytes.subarray(section.at),
        Uint8Array.from(items.flat()),
      ])
    let bytes = section.bytes
    if (id === SECTION.global) {
      fuel += count
      // The fuel, and a place to hold a length while it is charged for.
      bytes = appended([I32, MUTABLE, OP.const, ...PLENTY, OP.end], [I32, MUTABLE, OP.const, 0, OP.end])
    } else if (id === SECTION.export)
      bytes = appended([...sized(Buffer.from('fuel')), GLOBAL_EXPORT, ...leb(fuel)])
    else if (id === SECTION.code) {
      bytes = Buffer.concat([
        Uint8Array.from(leb(count)),
        ...Array.from({ length: count }, () => sized(metered(section.sized(), fuel))),
      ])
    }
    parts.push(Uint8Array.of(id), sized(bytes))
  }
  return Buffer.concat(parts)
}

function metered(body: Uint8Array, fuelIndex: number): Uint8Array {
  const [fuel, length] = [leb(fuelIndex), leb(fuelIndex + 1)]
  const spend = (cost: number[]): number[] => [
    ...[OP.get, ...fuel, ...cost, OP.sub, OP.set, ...fuel],
    ...[OP.get, ...fuel, OP.const, 0, OP.lessThan, OP.if, VOID, OP.unreachable, OP.end],
  ]
  const step = spend([OP.const, 1])
  const bulk = [
    OP.set,
    ...length,
    ...spend([OP.get, ...length, OP.const, 4, OP.shiftRight]),
    OP.get,
    ...length,
  ]

  const reader = new Reader(body)
  // Each group of locals is a count and a type.
  for (let fields = 2 * reader.number(); fields > 0; fields--) reader.number()
  const out = [...body.subarray(0, reader.at)]
  while (reader.at < body.length) {
    const start = reader.at
    const op = reader.byte()
    const detail = op === OP.prefix ? reader.number() : undefined
    const operands = op === OP.table ? reader.number() + 1 : operandsOf(op, detail)
    for (let i = 0; i < operands; i++) reader.number()
    reader.at += op === 0x43 ? 4 : op === 0x44 ? 8 : 0 // f32.const, f64.const

    if (op === OP.call || op === OP.callIndirect) out.push(...step)
    if (detail === MEMORY_COPY || detail === MEMORY_FILL) out.push(...bulk)
    out.push(...body.subarray(start, reader.at), ...(op === OP.loop ? step : []))
  }
  return Uint8Array.from(out)
}

/** How many LEB128 numbers follow an opcode, by the tables of the WebAssembly 2.0 binary format. */
function operandsOf(op: number, detail: number | undefined): number {
  const within = (low: number, high: number): boolean => op >= low && op <= high
  if (detail !== undefined && detail <= MEMORY_FILL) return [2, 1, 2, 1][detail - 8] ?? 0
  if (op === OP.callIndirect || within(0x28, 0x3e)) return 2
  if (within(0x02, 0x04) || within(0x0c, 0x0d) || op === OP.call || within(0x20, 0x26) || within(0x3f, 0x42))
    return 1
  if ([0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b].includes(op) || within(0x43, 0xc4)) return 0
  throw new Error(`The opcode 0x${op.toString(16)} is not known here`)
}
