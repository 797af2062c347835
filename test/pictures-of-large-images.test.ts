import sharp from 'sharp'
import { expect, test } from 'vitest'
import { LIMITS } from '../protocol/limits.ts'
import { uploadKeyOf } from '../protocol/uploads.ts'
import { newBoard } from './support/board.ts'
import { json } from './support/http.ts'
import { pictureOf } from './support/images.ts'
import { harness } from './support/server.ts'

const [RED, GREEN, BLUE, YELLOW] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
]

/** Just over `wholeMegapixels`. */
const quarters = () =>
  sharp(Buffer.from([RED, GREEN, BLUE, YELLOW].flat()), { raw: { width: 2, height: 2, channels: 3 } }).resize(
    2401,
    1701,
    { kernel: 'nearest', fit: 'fill' },
  )

async function boardWith(file: Buffer) {
  const board = await newBoard()
  const { src } = await json(board.request('POST', '/uploads', file))
  await board.draw({ shapes: [{ id: 'a', src, x: 0, y: 0, w: 100, h: 100 }] })
  async function colours() {
    const { at } = pictureOf(await board.export('png', { scale: 1, view: '0,0,100,100' }))
    return [at(25, 25), at(75, 25), at(25, 75), at(75, 75)].map((rgb) =>
      rgb.map((value) => (value > 170 ? 255 : 0)),
    )
  }
  return { board, colours, key: `${uploadKeyOf(board.id, src.split('/').at(-1))}.small` }
}

test('a large photo is drawn upright from a stored copy of half its size, which is made again if it is lost', async () => {
  const file = await quarters().withMetadata({ orientation: 6 }).jpeg().toBuffer()
  const { board, colours, key } = await boardWith(file)
  const { UPLOADS } = await harness.getWorker().getEnv()
  expect(await colours()).toEqual([BLUE, RED, YELLOW, GREEN])
  expect(await sharp(await (await UPLOADS.get(key)).arrayBuffer()).metadata()).toMatchObject({
    width: 851,
    height: 1201,
  })
  expect(String(await board.export('tldr'))).toContain(file.toString('base64'))

  await UPLOADS.put(key, new Uint8Array(await quarters().resize(8, 8).webp({ lossless: true }).toBuffer()))
  expect(await colours()).toEqual([RED, GREEN, BLUE, YELLOW])
  await UPLOADS.delete(key)
  expect(await colours()).toEqual([BLUE, RED, YELLOW, GREEN])
  expect(await UPLOADS.head(key)).not.toBeNull()
})

test.each([
  ['progressive JPEG', () => quarters().jpeg({ progressive: true })],
  ['PNG', () => quarters().png()],
  ['WebP', () => quarters().webp()],
  ['GIF', () => quarters().gif()],
])('a large %s has its colours', async (_format, image) => {
  const { colours } = await boardWith(await image().toBuffer())
  expect(await colours()).toEqual([RED, GREEN, BLUE, YELLOW])
})

test('more pixels of images than a picture holds are all drawn, in their places', async () => {
  const board = await newBoard()
  const { src } = await json(
    board.request('POST', '/uploads', await quarters().resize(1000, 1000).png().toBuffer()),
  )
  const xs = Array.from({ length: LIMITS.heldMegapixels + 1 }, (_, i) => 600 * i)
  await board.draw({ shapes: xs.map((x) => ({ id: `a${x}`, src, x, y: 0, w: 600, h: 600 })) })
  const { at } = pictureOf(await board.export('png', { scale: 1, view: `0,0,${600 * xs.length},600` }))
  expect(xs.map((x) => [at(x + 290, 290), at(x + 310, 310)])).toEqual(xs.map(() => [RED, YELLOW]))
})

test('a large CMYK JPEG has the colours of its inks', async () => {
  const file = await quarters().toColourspace('cmyk').jpeg().toBuffer()
  const { board } = await boardWith(file)
  const { at } = pictureOf(await board.export('png', { scale: 1, view: '0,0,100,100' }))
  const [c, m, y, k] = await sharp(file)
    .extract({ left: 2000, top: 100, width: 1, height: 1 })
    .pipelineColourspace('cmyk')
    .toColourspace('cmyk')
    .raw()
    .toBuffer()
  expect(at(75, 25)).toEqual([c, m, y].map((ink) => expect.closeTo(((255 - ink) * (255 - k)) / 255, -1.3)))
})

test('a large image that is damaged is a placeholder', async () => {
  const { board } = await boardWith((await quarters().png().toBuffer()).subarray(0, 2000))
  expect((await board.read('look')).headers.get('drawroom-not-drawn')).toContain('an image')
})

test('an image that would take a Worker past its memory is a placeholder', async () => {
  const { board } = await boardWith(await quarters().resize(3000, 3000).webp({ effort: 0 }).toBuffer())
  expect((await board.read('look')).headers.get('drawroom-not-drawn')).toContain('an image')
})

test('a PNG that is rendered in bands has no seams, and keeps what is transparent', async () => {
  const board = await newBoard()
  await board.draw({
    shapes: [{ id: 'a', type: 'ellipse', x: -333, y: 71, w: 701, h: 493, fill: 'solid', text: 'Bands' }],
  })
  const png = await board.export('png', { scale: 2.77, background: false })
  const { data, info } = await sharp(png).raw().toBuffer({ resolveWithObject: true })
  expect(info.width * info.height).toBeGreaterThan(LIMITS.picturePixels ** 2)
  const alphas = Array.from(
    { length: info.height },
    (_, y) => data[4 * (y * info.width + (info.width >> 2)) + 3],
  )
  expect(alphas.map((alpha) => (alpha === 255 ? 'x' : alpha === 0 ? ' ' : '.')).join('')).toMatch(
    /^ +\.{0,3}x+\.{0,3} +$/,
  )

  const small = sharp(await board.export('png', { scale: 1, background: false }))
  const { width, height } = await small.metadata()
  const [whole, banded] = await Promise.all(
    [small, sharp(png).resize(width, height, { fit: 'fill' })].map((image) =>
      image.flatten().raw().toBuffer(),
    ),
  )
  expect(whole.filter((value, i) => Math.abs(value - banded[i]) > 96)).toHaveLength(0)
})

test('cards that are far outside one band are drawn in their own', async () => {
  const board = await newBoard()
  await board.draw({
    shapes: [0, 2500].map((y) => ({ id: `c${y}`, type: 'code', text: 'f(1)', x: 0, y, w: 2000, h: 200 })),
  })
  const { data, info } = await sharp(await board.export('png', { scale: 1, background: false }))
    .raw()
    .toBuffer({ resolveWithObject: true })
  const alphaAt = (y: number) => data[4 * (y * info.width + 1000) + 3]
  expect([130, 1400, 2630].map(alphaAt)).toEqual([255, 0, 255])
})
