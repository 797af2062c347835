import { expect, test } from 'vitest'
import { Board, newBoard } from './support/board.ts'
import { json, refusal, request } from './support/http.ts'
import { dataUrlOf, pngOf } from './support/images.ts'
import { importInto } from './import/support.ts'
import { videoOf } from './support/video.ts'
import { harness } from './support/server.ts'

const png = pngOf(30, 20)

const upload = (board: Board, bytes: Uint8Array | string) => board.request('POST', '/uploads', bytes)

async function storedFor(board: Board) {
  const { UPLOADS } = await harness.getWorker().getEnv()
  return (await UPLOADS.list({ prefix: `boards/${board.id}/` })).objects.length
}

test('an upload is stored once, served back as it was, and can be drawn', async () => {
  const board = await newBoard()
  const image = await json(upload(board, png))
  expect(image).toMatchObject({ w: 30, h: 20, mimeType: 'image/png' })
  expect(await json(upload(board, png))).toEqual(image)
  expect(Buffer.from(await (await request('GET', image.src)).arrayBuffer())).toEqual(png)
  await board.draw({ shapes: [{ id: 'a', src: image.src }] })
  expect((await board.shapes()).a).toMatchObject({ type: 'image', w: 30, h: 20 })
  expect(await storedFor(board)).toBe(1)
})

test('a data URL in a draw moves to the bucket, and goes when the board does', async () => {
  const board = await newBoard({ shapes: [{ id: 'a', src: dataUrlOf(png) }] })
  expect(JSON.stringify(await board.records())).not.toContain('data:')
  expect(await storedFor(board)).toBe(1)
  await json(board.request('DELETE'))
  expect(await storedFor(board)).toBe(0)
})

test('a refused draw stores no image, and takes none from a call that runs beside it', async () => {
  const board = await newBoard()
  const shapes = [{ id: 'a', src: dataUrlOf(png) }]
  const bad = { shapes, arrows: [{ from: 'a', to: 'nowhere' }] }
  await board.refuses(bad)
  expect(await storedFor(board)).toBe(0)
  await Promise.all([board.refuses(bad), board.draw({ shapes })])
  expect(await storedFor(board)).toBe(1)
})

test('what is not an image is refused, whatever it is called', async () => {
  const board = await newBoard()
  for (const body of ['<html><script>alert(1)</script>', '']) {
    expect(
      await refusal(board.request('POST', '/uploads', body, { 'content-type': 'image/png' })),
    ).toMatchObject({ status: 400 })
  }
})

test('an uploaded SVG is served so that it can run nothing', async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>alert(1)</script></svg>'
  const { headers } = await request('GET', (await json(upload(await newBoard(), svg))).src)
  expect(headers.get('content-security-policy')).toMatch(/^sandbox; default-src 'none'/)
  expect(headers.get('x-content-type-options')).toBe('nosniff')
})

test("one board's upload is not another's", async () => {
  const [board, other] = [await newBoard(), await newBoard()]
  const { src } = await json(upload(board, png))
  expect(await other.refuses({ shapes: [{ id: 'a', src }] })).toMatchObject({ field: 'shapes[0].src' })
  expect(await refusal(request('GET', src.replace(board.id, other.id)))).toMatchObject({ status: 404 })
  expect(await refusal(upload(new Board('missing'), png))).toMatchObject({ status: 404 })
})

test.each(['webm', 'mp4'] as const)(
  'a %s video is stored, placed by import and kept in a .tldr file',
  async (format) => {
    const video = await videoOf(format, 1280, 720)
    const [board, copy] = [await newBoard(), await newBoard()]
    const { src, ...media } = await json(upload(board, video))
    expect(media).toEqual({ w: 1280, h: 720, mimeType: `video/${format}` })
    await importInto(board, `demo.${format}`, video)
    expect(await board.listing()).toMatchObject({
      pages: [{ name: 'Page 1' }],
      shapes: [{ type: 'video', w: 640, h: 360 }],
    })
    await importInto(copy, 'copy.tldr', await board.export('tldr'))
    expect(Buffer.from(await (await request('GET', src.replace(board.id, copy.id))).arrayBuffer())).toEqual(
      video,
    )
  },
)

test('an upload is served in ranges', async () => {
  const { src } = await json(upload(await newBoard(), png))
  const size = png.length
  for (const [range, status, contentRange, bytes] of [
    ['bytes=0-9', 206, `bytes 0-9/${size}`, png.subarray(0, 10)],
    ['bytes=10-', 206, `bytes 10-${size - 1}/${size}`, png.subarray(10)],
    ['bytes=10-99999', 206, `bytes 10-${size - 1}/${size}`, png.subarray(10)],
    ['bytes=-5', 206, `bytes ${size - 5}-${size - 1}/${size}`, png.subarray(-5)],
    ['bytes=0-1,5-6', 200, null, png],
    ['nonsense', 200, null, png],
  ] as const) {
    const response = await request('GET', src, undefined, { range })
    expect([response.status, response.headers.get('content-range')], range).toEqual([status, contentRange])
    expect(Buffer.from(await response.arrayBuffer())).toEqual(bytes)
  }
  const past = await request('GET', src, undefined, { range: `bytes=${size}-` })
  expect([past.status, past.headers.get('content-range')]).toEqual([416, `bytes */${size}`])
})
