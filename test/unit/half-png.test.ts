import sharp, { type Sharp } from 'sharp'
import { expect, test } from 'vitest'
import { scaledDown } from '../../studio/bitmap.ts'
import { halfOfPng } from '../../studio/images/half-png.ts'

const [width, height] = [37, 23]
const SOURCE = Buffer.from(
  Array.from({ length: 4 * width * height }, (_, i) =>
    i % 4 === 3 && i % 5 === 0 ? 0 : (i * (i >> 5)) % 256,
  ),
)
const source = () => sharp(SOURCE, { raw: { width, height, channels: 4 } })
const decoded = (file: Buffer) => sharp(file).toColourspace('srgb').ensureAlpha().raw().toBuffer()

const KINDS: [string, (image: Sharp) => Sharp, object?][] = [
  ['colour and alpha', (image) => image],
  ['colour', (image) => image.removeAlpha()],
  ['16 bits', (image) => image.toColourspace('rgb16')],
  ['grey and alpha', (image) => image.toColourspace('b-w')],
  ['grey', (image) => image.removeAlpha().toColourspace('b-w')],
  ['256 colours', (image) => image, { palette: true }],
  ['4 colours', (image) => image, { palette: true, colours: 4 }],
]

const largestDifference = (a: Uint8Array, b: ArrayLike<number>) =>
  Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])))

test.each(KINDS)(
  'half of a PNG of %s is what another decoder reads, averaged',
  async (_kind, convert, options) => {
    const file = await convert(source())
      .png({ adaptiveFiltering: true, ...options })
      .toBuffer()
    const half = await halfOfPng(file)
    expect([half.width, half.height]).toEqual([19, 12])
    const whole = await decoded(file)
    const rows = Array.from({ length: half.height }, (_, y) =>
      whole.subarray(8 * width * y, 8 * width * (y + 1)),
    )
    const expected = rows.flatMap((pixels) => [
      ...scaledDown({ width, height: pixels.length / 4 / width, pixels }, 0.5).pixels,
    ])
    expect(largestDifference(half.pixels, expected)).toBeLessThanOrEqual(2)
  },
)

test.each(KINDS)(
  'half of an interlaced PNG of %s is its even rows and columns',
  async (_kind, convert, options) => {
    const file = await convert(source())
      .png({ adaptiveFiltering: true, progressive: true, ...options })
      .toBuffer()
    const even = (await decoded(file)).filter(
      (_, i) => ((i >> 2) % width) % 2 === 0 && Math.floor(i / 4 / width) % 2 === 0,
    )
    expect(largestDifference((await halfOfPng(file)).pixels, even)).toBeLessThanOrEqual(1)
  },
)
