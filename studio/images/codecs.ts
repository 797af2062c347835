import avif from '@jsquash/avif/codec/dec/avif_dec.js'
import avifWasm from '@jsquash/avif/codec/dec/avif_dec.wasm'
import webp from '@jsquash/webp/codec/dec/webp_dec.js'
import webpWasm from '@jsquash/webp/codec/dec/webp_dec.wasm'
import webpEncoder from '@jsquash/webp/codec/enc/webp_enc.js'
import webpEncoderWasm from '@jsquash/webp/codec/enc/webp_enc.wasm'
import { defaultOptions } from '@jsquash/webp/meta.js'
import { LIMITS } from '../../protocol/limits.ts'
import type { Bitmap } from '../bitmap.ts'

/** Codecs for the formats that resvg lacks. Each image gets its own instance, whose memory is then collected. */

/** The packages' own types need Emscripten's globals. */
type Codec<Methods> = (options: { instantiateWasm: ReturnType<typeof boundedInstanceOf> }) => Promise<Methods>
type Decoder = Codec<{
  decode(file: Uint8Array, depth?: 8): { width: number; height: number; data: Uint8ClampedArray } | null
}>
type Encoder = Codec<{
  encode(pixels: Uint8Array, width: number, height: number, options: object): Uint8Array | null
}>

// The first codec to load would otherwise define this, and so keep its own memory from ever being collected.
Object.assign(globalThis, {
  ImageData: class {
    constructor(
      readonly data: Uint8ClampedArray,
      readonly width: number,
      readonly height: number,
    ) {}
  },
})

const WASM_PAGE = 65_536
/** A file's data can be of a larger image than its header says. This holds any WebP that a picture takes, and an AVIF of 6 megapixels. */
const MOST_MEMORY = 16 * LIMITS.imageMegapixels * 1e6

const boundedInstanceOf =
  (wasm: WebAssembly.Module) =>
  (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): WebAssembly.Exports => {
    const instance = new WebAssembly.Instance(wasm, imports)
    const memory = Object.values(instance.exports).find((part) => part instanceof WebAssembly.Memory)!
    const grow = memory.grow.bind(memory)
    memory.grow = (pages) => {
      if (memory.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError('Out of memory')
      return grow(pages)
    }
    receive(instance)
    return instance.exports
  }

/** libwebp's simple decoder refuses an animation, but takes the chunks of one frame. */
function firstFrameOf(file: Uint8Array): Uint8Array {
  const [RIFF_HEADER, CHUNK_HEADER, FRAME_HEADER] = [12, 8, 16]
  const view = new DataView(file.buffer, file.byteOffset, file.length)
  for (let at = RIFF_HEADER; at + CHUNK_HEADER <= file.length;) {
    const length = view.getUint32(at + 4, true)
    const end = at + CHUNK_HEADER + length
    if (String.fromCharCode(...file.subarray(at, at + 4)) === 'ANMF')
      return file.subarray(at + CHUNK_HEADER + FRAME_HEADER, end)
    at = end + (length % 2)
  }
  return file
}

export async function decodeWithCodec(file: Uint8Array, type: 'webp' | 'avif'): Promise<Bitmap> {
  const [create, wasm]: [Decoder, WebAssembly.Module] = type === 'webp' ? [webp, webpWasm] : [avif, avifWasm]
  const codec = await create({ instantiateWasm: boundedInstanceOf(wasm) })
  const image = type === 'webp' ? codec.decode(firstFrameOf(file)) : codec.decode(file, 8)
  if (!image) throw new Error(`The ${type} image is damaged.`)
  return { width: image.width, height: image.height, pixels: new Uint8Array(image.data.buffer) }
}

export async function encodeWebp({ width, height, pixels }: Bitmap): Promise<Uint8Array> {
  const codec = await (webpEncoder as Encoder)({ instantiateWasm: boundedInstanceOf(webpEncoderWasm) })
  const file = codec.encode(pixels, width, height, {
    ...defaultOptions,
    quality: 90,
    method: 1,
    low_memory: 1,
    alpha_filtering: 0,
  })
  if (!file) throw new Error('The image is too large for WebP.')
  return file
}
