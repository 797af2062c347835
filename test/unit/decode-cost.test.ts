import sharp from 'sharp'
import { expect, test } from 'vitest'
import { decodeBytesOf } from '../../worker/uploads/decode-cost.ts'

test.each([
  [{}, 2],
  [{ progressive: true }, 4],
  [{ progressive: true, chromaSubsampling: '4:4:4' }, 7],
])('a JPEG saved with %o needs %d bytes a pixel', async (options, bytes) => {
  const image = sharp({ create: { width: 40, height: 10, channels: 3, background: 'red' } })
  const file = await image.withMetadata({ orientation: 1 }).jpeg(options).toBuffer()
  expect(decodeBytesOf(file, { mimeType: 'image/jpeg', w: 40, h: 10 })).toBe(400 * bytes)
})
