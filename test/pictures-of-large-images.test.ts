import sharp from 'sharp'
import { expect, test } from 'vitest'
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

test.runIf(process.env.ALL_TESTS).each([
  ['progressive JPEG', () => quarters().jpeg({ progressive: true })],
  ['CMYK JPEG', () => quarters().toColourspace('cmyk').jpeg()],
  ['PNG', () => quarters().png()],
  ['WebP', () => quarters().webp()],
  ['GIF', () => quarters().gif()],
])('a large %s has its colours', async (_format, image) => {
  const { colours } = await boardWith(await image().toBuffer())
  expect(await colours()).toEqual([RED, GREEN, BLUE, YELLOW])
})

test('a large image that is damaged is a placeholder', async () => {
  const { board } = await boardWith((await quarters().png().toBuffer()).subarray(0, 2000))
  expect((await board.read('look')).headers.get('drawroom-not-drawn')).toContain('an image')
})
