import wasm from 'harfbuzzjs/dist/harfbuzz.wasm'

/**
 * HarfBuzz through its C API. The package's own wrapper compiles wasm from bytes as it starts,
 * which workerd forbids.
 */
interface HarfBuzz {
  memory: WebAssembly.Memory
  __wasm_call_ctors(): void
  malloc(size: number): number
  free(pointer: number): void
  hb_blob_create(data: number, length: number, mode: number, userData: number, destroy: number): number
  hb_face_create(blob: number, index: number): number
  hb_face_get_upem(face: number): number
  hb_font_create(face: number): number
  hb_font_get_h_extents(font: number, extents: number): number
  hb_font_get_nominal_glyph(font: number, codePoint: number, glyph: number): number
  hb_buffer_create(): number
  hb_buffer_destroy(buffer: number): void
  hb_buffer_add_utf16(buffer: number, text: number, length: number, offset: number, count: number): void
  hb_buffer_guess_segment_properties(buffer: number): void
  hb_buffer_get_length(buffer: number): number
  hb_buffer_get_glyph_infos(buffer: number, length: number): number
  hb_buffer_get_glyph_positions(buffer: number, length: number): number
  hb_shape(font: number, buffer: number, features: number, count: number): void
}

const WASM_PAGE = 65_536
const READ_ONLY = 1
/** `hb_glyph_info_t` and `hb_glyph_position_t` are five 32-bit fields each. */
const FIELDS = 5
const CLUSTER = 2

const ignore = (): number => 0
const abort = (): never => {
  throw new Error('HarfBuzz aborted')
}

const hb = new WebAssembly.Instance(wasm, {
  wasi_snapshot_preview1: { proc_exit: abort },
  env: {
    _abort_js: abort,
    _emscripten_runtime_keepalive_clear: ignore,
    _setitimer_js: ignore,
    emscripten_resize_heap(bytes: number): number {
      hb.memory.grow(Math.ceil((bytes - hb.memory.buffer.byteLength) / WASM_PAGE))
      return 1
    },
  },
}).exports as unknown as HarfBuzz

hb.__wasm_call_ctors()

const scratch = hb.malloc(48)

/** One font file, ready to shape. Every length is in ems. */
export class Face {
  readonly ascent: number
  readonly descent: number
  private readonly font: number
  private readonly unitsPerEm: number
  private readonly data: number
  private readonly length: number

  constructor(bytes: Uint8Array) {
    this.length = bytes.length
    this.data = hb.malloc(bytes.length)
    this.bytes.set(bytes)
    const face = hb.hb_face_create(hb.hb_blob_create(this.data, bytes.length, READ_ONLY, 0, 0), 0)
    this.font = hb.hb_font_create(face)
    this.unitsPerEm = hb.hb_face_get_upem(face)
    hb.hb_font_get_h_extents(this.font, scratch)
    const extents = new Int32Array(hb.memory.buffer, scratch, 2)
    this.ascent = extents[0]! / this.unitsPerEm
    this.descent = -extents[1]! / this.unitsPerEm
  }

  /** The font file. The view holds only until HarfBuzz next allocates. */
  get bytes(): Uint8Array {
    return new Uint8Array(hb.memory.buffer, this.data, this.length)
  }

  has(codePoint: number): boolean {
    return hb.hb_font_get_nominal_glyph(this.font, codePoint, scratch) !== 0
  }

  /** The advance of each UTF-16 unit of `text`. A cluster's whole advance goes to its first unit. */
  advances(text: string): Float64Array {
    const pointer = hb.malloc(text.length * 2)
    const units = new Uint16Array(hb.memory.buffer, pointer, text.length)
    for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i)
    const buffer = hb.hb_buffer_create()
    hb.hb_buffer_add_utf16(buffer, pointer, text.length, 0, text.length)
    hb.hb_buffer_guess_segment_properties(buffer)
    hb.hb_shape(this.font, buffer, 0, 0)

    const glyphs = hb.hb_buffer_get_length(buffer)
    const infos = hb.hb_buffer_get_glyph_infos(buffer, 0) / 4
    const positions = hb.hb_buffer_get_glyph_positions(buffer, 0) / 4
    const heap = new Int32Array(hb.memory.buffer)
    const advances = new Float64Array(text.length)
    for (let i = 0; i < glyphs; i++) {
      advances[heap[infos + i * FIELDS + CLUSTER]!]! += heap[positions + i * FIELDS]! / this.unitsPerEm
    }
    hb.hb_buffer_destroy(buffer)
    hb.free(pointer)
    return advances
  }
}
