import penWasm from 'generated/pen.wasm'
import wasm from 'harfbuzzjs/dist/harfbuzz.wasm'

/** HarfBuzz through its C API. The package's own wrapper compiles wasm from bytes as it starts, which workerd forbids. */
interface HarfBuzz extends Record<
  `hb_draw_funcs_set_${(typeof STROKES)[number][0]}_func`,
  (pen: number, callback: number, data: number, destroy: number) => void
> {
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
  hb_buffer_set_direction(buffer: number, direction: number): void
  hb_font_set_variations(font: number, variations: number, count: number): void
  hb_font_draw_glyph(font: number, glyph: number, pen: number, data: number): void
  hb_draw_funcs_create(): number
  __indirect_function_table: WebAssembly.Table
  hb_shape(font: number, buffer: number, features: number, count: number): void
}

const WASM_PAGE = 65_536
const READ_ONLY = 1
/** `hb_glyph_info_t` and `hb_glyph_position_t` are five 32-bit fields each. */
const FIELDS = 5
const CLUSTER = 2
const [LEFT_TO_RIGHT, RIGHT_TO_LEFT] = [4, 5]
/** "wght" */
const WEIGHT_AXIS = 0x77676874
/** The weights that tldraw's own fonts have. */
const WEIGHT = { normal: 500, bold: 700 }
/** In the order of pen.wasm's functions (scripts/generate.ts), each with its SVG command. */
const STROKES = [
  ['move_to', 'M'],
  ['line_to', 'L'],
  ['quadratic_to', 'Q'],
  ['cubic_to', 'C'],
  ['close_path', 'Z'],
] as const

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

/** The drawing commands of the glyph being outlined. */
const commands: [command: string, points: number[]][] = []
const pen = hb.hb_draw_funcs_create()
{
  // Each callback is given three pointers, its points, and a last pointer.
  const js = Object.fromEntries(
    STROKES.map(([, command], i) => [
      i,
      (...args: number[]) => void commands.push([command, args.slice(3, -1)]),
    ]),
  )
  const { exports } = new WebAssembly.Instance(penWasm, { js })
  for (const [i, [name]] of STROKES.entries()) {
    const slot = hb.__indirect_function_table.grow(1)
    hb.__indirect_function_table.set(slot, exports[i])
    hb[`hb_draw_funcs_set_${name}_func`](pen, slot, 0, 0)
  }
}

/** Lengths are in ems. `cluster` is the index of the UTF-16 unit that the glyph comes from. */
export interface Glyph {
  id: number
  cluster: number
  advance: number
  dx: number
  dy: number
}

/** One font file, ready to shape. Every length is in ems. */
export class Face {
  readonly ascent: number
  readonly descent: number
  private readonly font: number
  private readonly boldFont: number
  private readonly unitsPerEm: number
  private readonly data: number
  private readonly length: number

  constructor(bytes: Uint8Array) {
    this.length = bytes.length
    this.data = hb.malloc(bytes.length)
    this.bytes.set(bytes)
    const face = hb.hb_face_create(hb.hb_blob_create(this.data, bytes.length, READ_ONLY, 0, 0), 0)
    this.font = fontOf(face, WEIGHT.normal)
    this.boldFont = fontOf(face, WEIGHT.bold)
    this.unitsPerEm = hb.hb_face_get_upem(face)
    hb.hb_font_get_h_extents(this.font, scratch)
    const extents = new Int32Array(hb.memory.buffer, scratch, 2)
    this.ascent = extents[0]! / this.unitsPerEm
    this.descent = -extents[1]! / this.unitsPerEm
  }

  /** Unique among faces. */
  get id(): number {
    return this.font
  }

  /** The font file. The view holds only until HarfBuzz next allocates. */
  get bytes(): Uint8Array {
    return new Uint8Array(hb.memory.buffer, this.data, this.length)
  }

  has(codePoint: number): boolean {
    return hb.hb_font_get_nominal_glyph(this.font, codePoint, scratch) !== 0
  }

  /** The glyphs of a text, from left to right. */
  shape(text: string, { isRightToLeft, isBold }: { isRightToLeft: boolean; isBold: boolean }): Glyph[] {
    const pointer = hb.malloc(text.length * 2)
    const units = new Uint16Array(hb.memory.buffer, pointer, text.length)
    for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i)
    const buffer = hb.hb_buffer_create()
    hb.hb_buffer_add_utf16(buffer, pointer, text.length, 0, text.length)
    hb.hb_buffer_set_direction(buffer, isRightToLeft ? RIGHT_TO_LEFT : LEFT_TO_RIGHT)
    hb.hb_buffer_guess_segment_properties(buffer)
    hb.hb_shape(isBold ? this.boldFont : this.font, buffer, 0, 0)

    const length = hb.hb_buffer_get_length(buffer)
    const infos = hb.hb_buffer_get_glyph_infos(buffer, 0) / 4
    const positions = hb.hb_buffer_get_glyph_positions(buffer, 0) / 4
    const heap = new Int32Array(hb.memory.buffer)
    const glyphs = Array.from({ length }, (_, i): Glyph => {
      const [info, position] = [infos + i * FIELDS, positions + i * FIELDS]
      const ems = (field: number): number => heap[position + field]! / this.unitsPerEm
      return { id: heap[info]!, cluster: heap[info + CLUSTER]!, advance: ems(0), dx: ems(2), dy: ems(3) }
    })
    hb.hb_buffer_destroy(buffer)
    hb.free(pointer)
    return glyphs
  }

  /** A glyph as SVG path data at a font size, moved by `x` and `y` ems. */
  outline(glyph: number, isBold: boolean, x: number, y: number, fontSize: number): string {
    commands.length = 0
    hb.hb_font_draw_glyph(isBold ? this.boldFont : this.font, glyph, pen, 0)
    const place = (units: number, i: number): string =>
      ((i % 2 ? -y - units / this.unitsPerEm : x + units / this.unitsPerEm) * fontSize).toFixed(2)
    return commands.map(([command, points]) => command + points.map(place).join(' ')).join('')
  }
}

/** Creates a font at a weight, which only affects a variable font. */
function fontOf(face: number, weight: number): number {
  const font = hb.hb_font_create(face)
  const variation = new DataView(hb.memory.buffer, scratch)
  variation.setUint32(0, WEIGHT_AXIS, true)
  variation.setFloat32(4, weight, true)
  hb.hb_font_set_variations(font, scratch, 1)
  return font
}
