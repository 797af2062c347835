import { readFile } from 'node:fs/promises'
import { fromRoot } from './paths.ts'

/** HarfBuzz's C functions, which take and return numbers and pointers. */
type Subsetter = { memory: WebAssembly.Memory } & Record<
  | 'malloc'
  | `hb_blob_${'create' | 'get_data' | 'get_length'}`
  | `hb_face_${'create' | 'reference_blob'}`
  | `hb_subset_${'input_create_or_fail' | 'input_unicode_set' | 'input_set_flags' | 'or_fail'}`
  | 'hb_set_add',
  (...args: number[]) => number
>

const MEMORY_MODE_WRITABLE = 2
const NO_HINTING = 1

const wasm = await WebAssembly.compile(
  await readFile(fromRoot('node_modules/harfbuzzjs/dist/harfbuzz-subset.wasm')),
)

/** A TTF with only the characters in these ranges. Each call has its own instance, so nothing needs freeing. */
export function subsetOf(font: Uint8Array, ranges: [first: number, last: number][]): Uint8Array {
  const hb = new WebAssembly.Instance(wasm).exports as Subsetter
  const pointer = hb.malloc(font.length)
  new Uint8Array(hb.memory.buffer).set(font, pointer)
  const face = hb.hb_face_create(hb.hb_blob_create(pointer, font.length, MEMORY_MODE_WRITABLE, 0, 0), 0)
  const input = hb.hb_subset_input_create_or_fail()
  hb.hb_subset_input_set_flags(input, NO_HINTING)
  for (const [first, last] of ranges)
    for (let point = first; point <= last; point++)
      hb.hb_set_add(hb.hb_subset_input_unicode_set(input), point)
  const subset = hb.hb_subset_or_fail(face, input)
  if (!subset) throw new Error('HarfBuzz could not cut down a font.')
  const blob = hb.hb_face_reference_blob(subset)
  return new Uint8Array(hb.memory.buffer, hb.hb_blob_get_data(blob, 0), hb.hb_blob_get_length(blob)).slice()
}
