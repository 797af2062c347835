const COLOURS = 256
const CHANNELS = [0, 1, 2] as const

/** The pixels whose channels agree in their first five bits. */
interface Bin {
  key: number
  count: number
  /** Red, green and blue. */
  mean: number[]
}

/** Bins that share a colour of the palette. `error` is their squared distance from it, in the channel where that is largest. */
interface Box {
  bins: Bin[]
  mean: number[]
  channel: number
  error: number
}

const keyAt = (pixels: Uint8Array, at: number): number =>
  ((pixels[at]! >> 3) << 10) | ((pixels[at + 1]! >> 3) << 5) | (pixels[at + 2]! >> 3)

/** Reduces opaque RGBA pixels to 256 colours, by splitting again and again the box of colours with the largest error. */
export function withPalette(pixels: Uint8Array): { palette: number[][]; indices: Uint8Array } {
  const boxes = [boxOf(binsOf(pixels))]
  while (boxes.length < COLOURS) {
    const worst = boxes.reduce((a, b) => (b.error > a.error ? b : a))
    const { low, high } = Object.groupBy(worst.bins, ({ mean }) =>
      mean[worst.channel]! <= worst.mean[worst.channel]! ? 'low' : 'high',
    )
    if (!low || !high) break
    boxes.splice(boxes.indexOf(worst), 1, boxOf(low), boxOf(high))
  }
  const indexOfKey = new Uint8Array(1 << 15)
  for (const [i, { bins }] of boxes.entries()) for (const { key } of bins) indexOfKey[key] = i
  const indices = new Uint8Array(pixels.length / 4).map((_, i) => indexOfKey[keyAt(pixels, 4 * i)]!)
  return { palette: boxes.map(({ mean }) => mean.map(Math.round)), indices }
}

function binsOf(pixels: Uint8Array): Bin[] {
  const counts = new Uint32Array(1 << 15)
  const sums = new Uint32Array(3 << 15)
  for (let at = 0; at < pixels.length; at += 4) {
    const key = keyAt(pixels, at)
    counts[key]!++
    for (const channel of CHANNELS) sums[3 * key + channel]! += pixels[at + channel]!
  }
  return [...counts].flatMap((count, key) =>
    count > 0 ? { key, count, mean: CHANNELS.map((channel) => sums[3 * key + channel]! / count) } : [],
  )
}

function boxOf(bins: Bin[]): Box {
  const total = (of: (bin: Bin) => number): number => bins.reduce((sum, bin) => sum + bin.count * of(bin), 0)
  const count = total(() => 1)
  const mean = CHANNELS.map((channel) => total((bin) => bin.mean[channel]!) / count)
  const errors = CHANNELS.map((channel) => total((bin) => (bin.mean[channel]! - mean[channel]!) ** 2))
  const error = Math.max(...errors)
  return { bins, mean, channel: errors.indexOf(error), error }
}
