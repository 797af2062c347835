import wasm from '@cwasm/jpeg-turbo/jpeg-turbo.wasm'
import type { Bitmap } from '../bitmap.ts'

/** libjpeg-turbo's own interface. The package's wrapper needs Node, and does not scale. */
interface TurboJpeg {
  memory: WebAssembly.Memory
  malloc(bytes: number): number
  tjInitDecompress(): number
  tjDecompressHeader3(decoder: number, file: number, length: number, ...fields: number[]): number
  tjDecompress2(
    decoder: number,
    file: number,
    length: number,
    pixels: number,
    width: number,
    pitch: number,
    height: number,
    format: number,
    flags: number,
  ): number
}

const FORMATS = { rgba: 7, cmyk: 11 }
/** The first of the two colour spaces that have four inks. */
const CMYK_SPACE = 3

function fail(): never {
  throw new Error('The JPEG image is damaged.')
}

const IMPORTS = {
  env: { setjmp: () => 0, longjmp: fail },
  wasi_snapshot_preview1: {
    environ_sizes_get: () => 0,
    ...Object.fromEntries(
      ['environ_get', 'proc_exit', 'fd_close', 'fd_seek', 'fd_write'].map((name) => [name, fail]),
    ),
  },
}

/** Decodes a JPEG straight to half its width and height. Each image gets its own instance, whose memory is then collected. */
export function halfOfJpeg(file: Uint8Array, mostPixels: number): Bitmap {
  const turbo = new WebAssembly.Instance(wasm, IMPORTS).exports as unknown as TurboJpeg
  const [input, header, decoder] = [turbo.malloc(file.length), turbo.malloc(16), turbo.tjInitDecompress()]
  new Uint8Array(turbo.memory.buffer, input).set(file)
  new Uint32Array(turbo.memory.buffer, header, 4).fill(0)
  // These two return an error also for a mere warning. A real one ends in `longjmp`.
  turbo.tjDecompressHeader3(decoder, input, file.length, header, header + 4, header + 8, header + 12)
  const [wholeWidth = 0, wholeHeight = 0, , space = 0] = new Uint32Array(turbo.memory.buffer, header, 4)
  if (wholeWidth * wholeHeight === 0 || wholeWidth * wholeHeight > mostPixels) fail()

  const [width, height] = [Math.ceil(wholeWidth / 2), Math.ceil(wholeHeight / 2)]
  const output = turbo.malloc(4 * width * height)
  turbo.tjDecompress2(
    decoder,
    input,
    file.length,
    output,
    width,
    0,
    height,
    space < CMYK_SPACE ? FORMATS.rgba : FORMATS.cmyk,
    0,
  )
  const pixels = new Uint8Array(turbo.memory.buffer, output, 4 * width * height).slice()
  // A file's inks are stored inverted.
  for (let at = 0; space >= CMYK_SPACE && at < pixels.length; at += 4) {
    for (let i = at; i < at + 3; i++) pixels[i] = (pixels[i]! * pixels[at + 3]!) / 255
    pixels[at + 3] = 255
  }
  return { width, height, pixels }
}
