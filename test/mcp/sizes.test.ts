import { encode } from 'fast-png'
import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { dataUrlOf, pictureOf } from '../support/images.ts'
import { connect, SHOWS_APPS } from '../support/mcp.ts'

/** What hosts take. docs/limits.md has the sources. */
const MOST = { anywhere: 1_000_000, inChat: 150_000 }

const inChat = () => connect(undefined, 'Ada', undefined, SHOWS_APPS)
const lengthOf = ({ content, structuredContent }) => JSON.stringify({ content, structuredContent }).length
const pngIn = (base64: string) => pictureOf(Buffer.from(base64, 'base64'))

/** Red on the left and blue on the right, under a grain that no PNG can compress. */
function photo(side: number) {
  let seed = 1
  const grain = () => (seed = (seed * 48_271) % 2_147_483_647) % 96
  const data = new Uint8Array(3 * side * side).map(
    (_, i) => grain() + (i % 3 === (Math.floor(i / 3) % side < side / 2 ? 0 : 2) ? 159 : 0),
  )
  return dataUrlOf(Buffer.from(encode({ width: side, height: side, channels: 3, data })))
}

test('a photo is seen within what hosts take, and exported whole', async () => {
  const board = await newBoard({ shapes: [{ id: 'photo', src: photo(500), x: 0, y: 0, w: 500, h: 500 }] })
  const input = { board: board.id }
  const chat = await inChat()
  const [plain, small, viewed] = [
    await (await connect()).call('look', input),
    await chat.call('look', input),
    await chat.call('view', input),
  ]
  expect((await board.export('png')).length).toBeGreaterThan(MOST.anywhere)
  expect(lengthOf(plain)).toBeLessThan(MOST.anywhere)
  expect(Math.max(lengthOf(small), lengthOf(viewed))).toBeLessThan(MOST.inChat)

  const { svg, bounds } = viewed.structuredContent.view
  const pictures = [plain.content[1].data, small.content[1].data, /base64,([^"]+)/.exec(svg)[1]].map(pngIn)
  for (const { width, at } of pictures) {
    expect(width).toBeGreaterThan(300)
    expect(Math.min(at(0.25 * width, width / 2)[0], at(0.75 * width, width / 2)[2])).toBeGreaterThan(150)
    expect(Math.max(at(0.25 * width, width / 2)[2], at(0.75 * width, width / 2)[0])).toBeLessThan(100)
  }
  expect(Number(/at ([\d.]+)x/.exec(small.text)[1])).toBeCloseTo(pictures[1].width / bounds.w, 1)
})

test('a chat gets a small page in all four fonts as vectors, and a dense one as pixels with its largest shapes', async () => {
  const fonts = ['sans', 'draw', 'serif', 'mono']
  const board = await newBoard({
    shapes: fonts.map((font, i) => box(font, 150 * i, -200, { font, text: 'Café', w: 140 })),
  })
  const { call } = await inChat()
  const small = await call('view', { board: board.id })
  expect(small.structuredContent.view).toMatchObject({ svg: expect.stringContaining('>Café<'), unlisted: 0 })

  const shapes = Array.from({ length: 400 }, (_, i) =>
    box(`${'long-name-'.repeat(6)}${i}`, 110 * (i % 20), 70 * Math.floor(i / 20)),
  )
  await board.draw({ shapes: [...shapes, box('last', 0, 1500, { w: 400 })] })
  const dense = await call('view', { board: board.id })
  const { view } = dense.structuredContent
  expect(Math.max(lengthOf(small), lengthOf(dense))).toBeLessThan(MOST.inChat)
  expect(view.svg).toContain('data:image/png')
  expect([view.unlisted > 0, view.shapes.length + view.unlisted, view.shapes.at(-1).id]).toEqual([
    true,
    405,
    'last',
  ])
})
