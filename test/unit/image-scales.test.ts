import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { scalesFor } from '../../studio/images/image-scales.ts'

const shown = (type: string, side: number, shownSide: number, uses = 1) => ({
  file: { type, w: side, h: side, orientation: 1, bytes: new Uint8Array() },
  w: shownSide,
  h: shownSide,
  uses,
})

test('with room to spare, a photo stays whole or has twice the pixels that it is shown at, as has an SVG', () => {
  expect(scalesFor([shown('jpg', 1000, 600), shown('jpg', 1000, 100), shown('svg', 10, 100)])).toEqual([
    1, 0.2, 20,
  ])
})

test('pixels to spare are given up before any image has fewer than it is shown at', () => {
  const scales = scalesFor(Array.from({ length: 5 }, () => shown('jpg', 2000, 1000)))
  for (const scale of scales) expect(scale).toBeCloseTo(Math.sqrt(LIMITS.heldMegapixels / 20))
  expect(Math.min(...scales)).toBeGreaterThan(0.5)
})

test('a close view of a large SVG leaves a photo on it sharp', () => {
  expect(scalesFor([shown('jpg', 1000, 1000), shown('svg', 2000, 30_000)])[0]).toBeGreaterThan(0.9)
})

test('the images of a picture never come to more than the limit, counted once for each shape', () => {
  const side = fc.integer({ min: 1, max: 4000 })
  const image = fc.tuple(fc.constantFrom('jpg', 'webp', 'svg'), side, side, fc.integer({ min: 1, max: 50 }))
  fc.assert(
    fc.property(fc.array(image), (given) => {
      const images = given.map((args) => shown(...args))
      const pixels = scalesFor(images).map((scale, i) => images[i].uses * (images[i].file.w * scale) ** 2)
      expect(pixels.reduce((sum, each) => sum + each, 0)).toBeLessThan(LIMITS.heldMegapixels * 1e6 + 1)
    }),
    { seed: 1 },
  )
})
