import { createInflate } from 'node:zlib'
import { type Bitmap, scaledDown } from '../bitmap.ts'

/** fast-png and resvg hold a whole image, twice. This reads one row at a time. */

interface Png {
  width: number
  height: number
  depth: number
  colorType: number
  isInterlaced: boolean
  palette?: Uint8Array
  transparency?: Uint8Array
  data: Uint8Array[]
}

const PALETTE = 3
/** By colour type. */
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, [PALETTE]: 1, 4: 2, 6: 4 }
/** The start and the step, across and down, of those passes of an interlaced image that fill its even rows and columns. */
const EVEN_PASSES = [
  [0, 8, 0, 8],
  [4, 8, 0, 8],
  [0, 4, 4, 8],
  [2, 4, 0, 4],
  [0, 2, 2, 4],
] as const

function pngOf(file: Uint8Array): Png {
  const view = new DataView(file.buffer, file.byteOffset, file.length)
  const [width, height] = [view.getUint32(16), view.getUint32(20)]
  const png: Png = {
    width,
    height,
    depth: file[24]!,
    colorType: file[25]!,
    isInterlaced: file[28] === 1,
    data: [],
  }
  if (!CHANNELS[png.colorType] || ![1, 2, 4, 8, 16].includes(png.depth))
    throw new Error('The PNG image is damaged.')
  for (let at = 8, type = ''; type !== 'IEND' && at + 8 <= file.length; at += view.getUint32(at) + 12) {
    type = String.fromCharCode(...file.subarray(at + 4, at + 8))
    const content = file.subarray(at + 8, at + 8 + view.getUint32(at))
    if (type === 'IDAT') png.data.push(content)
    if (type === 'PLTE') png.palette = content
    if (type === 'tRNS') png.transparency = content
  }
  return png
}

function predicted(filter: number, left: number, up: number, corner: number): number {
  if (filter < 4) return filter === 1 ? left : filter === 2 ? up : (left + up) >> 1
  const toLeft = Math.abs(up - corner)
  const toUp = Math.abs(left - corner)
  const toCorner = Math.abs(left + up - 2 * corner)
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner
}

/** Undoes the filter that a row's first byte names. */
function unfilter(row: Uint8Array, above: Uint8Array, pixelBytes: number): void {
  const filter = row[0]!
  for (let i = 1; filter > 0 && i < row.length; i++) {
    const hasLeft = i > pixelBytes
    row[i]! += predicted(
      filter,
      hasLeft ? row[i - pixelBytes]! : 0,
      above[i]!,
      hasLeft ? above[i - pixelBytes]! : 0,
    )
  }
}

function rgbaOf(
  row: Uint8Array,
  width: number,
  { depth, colorType, palette, transparency }: Png,
): Uint8Array {
  const channels = CHANNELS[colorType]!
  const most = 2 ** depth - 1
  const sample = (n: number): number =>
    depth === 16
      ? (row[1 + 2 * n]! << 8) | row[2 + 2 * n]!
      : (row[1 + ((n * depth) >> 3)]! >> (8 - depth - ((n * depth) & 7))) & most
  const pixels = new Uint8Array(4 * width)
  for (let x = 0; x < width; x++) {
    const first = x * channels
    let isKeyed = transparency !== undefined
    for (let i = 0; i < 3; i++) {
      const channel = channels < 3 ? 0 : i
      const value = sample(first + channel)
      pixels[4 * x + i] = colorType === PALETTE ? palette![3 * value + i]! : (255 * value) / most
      isKeyed &&= value === ((transparency![2 * channel]! << 8) | transparency![2 * channel + 1]!)
    }
    if (colorType === PALETTE) pixels[4 * x + 3] = transparency?.[sample(first)] ?? 255
    else
      pixels[4 * x + 3] = channels % 2 === 0 ? (255 * sample(first + channels - 1)) / most : isKeyed ? 0 : 255
  }
  return pixels
}

/** Returns a function that fills a row with the next bytes of the image's data. */
function inflating(data: Uint8Array[]): (row: Uint8Array) => Promise<void> {
  const chunks = inflated(data)
  let left: Uint8Array = new Uint8Array()
  return async (row) => {
    for (let filled = 0; filled < row.length;) {
      if (left.length === 0) {
        const { done, value } = await chunks.next()
        if (done) throw new Error('The PNG image is cut short.')
        left = value
      }
      const part = left.subarray(0, row.length - filled)
      row.set(part, filled)
      filled += part.length
      left = left.subarray(part.length)
    }
  }
}

/** Node's stream inflates only as fast as it is read, which `DecompressionStream` does not. */
function inflated(data: Uint8Array[]): AsyncIterator<Uint8Array> {
  const inflate = createInflate({ chunkSize: 65_536 })
  for (const part of data) inflate.write(part)
  return inflate.end()[Symbol.asyncIterator]()
}

/** Decodes a PNG to half its width and height. */
export async function halfOfPng(file: Uint8Array): Promise<Bitmap> {
  const png = pngOf(file)
  const [width, height] = [Math.ceil(png.width / 2), Math.ceil(png.height / 2)]
  const pixels = new Uint8Array(4 * width * height)
  const bits = png.depth * CHANNELS[png.colorType]!
  const read = inflating(png.data)
  const pair = new Uint8Array(8 * png.width)

  for (const [left, across, top, down] of png.isInterlaced ? EVEN_PASSES : ([[0, 1, 0, 1]] as const)) {
    const count = Math.ceil((png.width - left) / across)
    let above = new Uint8Array(1 + Math.ceil((count * bits) / 8))
    for (let y = top; count > 0 && y < png.height; y += down) {
      const row = new Uint8Array(above.length)
      await read(row)
      unfilter(row, above, Math.ceil(bits / 8))
      above = row
      const rgba = rgbaOf(row, count, png)
      const start = 4 * width * (y >> 1)
      if (png.isInterlaced) {
        for (let i = 0; i < count; i++)
          pixels.set(rgba.subarray(4 * i, 4 * i + 4), start + 2 * (left + i * across))
        continue
      }
      pair.set(rgba, (y % 2) * rgba.length)
      if (y % 2 === 1 || y === png.height - 1)
        pixels.set(scaledDown({ width: png.width, height: 1 + (y % 2), pixels: pair }, 0.5).pixels, start)
    }
  }
  return { width, height, pixels }
}
