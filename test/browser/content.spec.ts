import { readFileSync } from 'node:fs'
import { decode, encode } from 'fast-png'
import { createTLSchema, parseTldrawJsonFile } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { drag, referenceJob, toastIn } from './support/canvas.ts'
import { allowClipboard, copySelection } from './support/clipboard.ts'
import { expect, open, test } from './support/fixtures.ts'
import { needsChromium } from './support/firefox.ts'

const MAGENTA = [255, 0, 255]
const PNG = Buffer.from(
  encode({
    width: 64,
    height: 64,
    channels: 3,
    data: Uint8Array.from(
      Array(64 * 64)
        .fill(MAGENTA)
        .flat(),
    ),
  }),
)

async function drop(page, { name, type, bytes = PNG, padding = 0 }) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer()
      transfer.items.add(
        new File([Uint8Array.from(file.bytes), new Uint8Array(file.padding)], file.name, file),
      )
      return transfer
    },
    { name, type, bytes: [...bytes], padding },
  )
  await page.locator('.tl-canvas').dispatchEvent('drop', { dataTransfer, clientX: 400, clientY: 300 })
}

async function download(page, label) {
  needsChromium('see a download')
  await page.getByRole('button', { name: 'Share' }).click()
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: label }).click(),
  ])
  await page.keyboard.press('Escape')
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) }
}

test('a dropped image outlasts a reload, and is in the exported PNG and .tldr', async ({
  tab,
  board,
  agent,
}) => {
  await drop(tab, { name: 'swatch.png', type: 'image/png' })
  await expect.poll(async () => (await board.read()).shapes).toMatchObject([{ type: 'image' }])
  await open(tab, board)
  const image = tab.locator('img.tl-image').first()
  await expect(image).toHaveAttribute('src', new RegExp(`/api/boards/${board.id}/uploads/`))
  await expect(image).toHaveJSProperty('naturalWidth', 64)

  const png = await download(tab, 'Page as PNG')
  const { width, height, channels, data } = decode(png.bytes)
  const middle = (Math.floor(height / 2) * width + Math.floor(width / 2)) * channels
  expect([png.name, ...data.slice(middle, middle + 3)]).toEqual(['Checkout.png', ...MAGENTA])
  expect(String((await download(tab, 'Board as .tldr')).bytes)).toContain(PNG.toString('base64'))

  await board.draw({ shapes: [{ id: 'old', text: '𓀀' }] })
  await tab.getByRole('button', { name: 'Share' }).click()
  await tab.getByRole('button', { name: 'PNG with options…' }).click()
  await tab.getByRole('button', { name: '1×' }).click()
  await tab.getByLabel('Transparent background').check()
  const saved = tab.waitForEvent('download')
  await tab.getByRole('button', { name: 'Download' }).click()
  const chosen = decode(readFileSync(await (await saved).path()))
  const expected = decode(await (await agent('export', { board: board.id, scale: 1 })).bytes())
  expect([chosen.width, chosen.data[3]]).toEqual([expected.width, 0])
  await expect(tab.getByText('The picture lacks characters')).toBeVisible()
})

test('an image is pasted whole on a board that has its asset, but no longer its upload', async ({
  tab,
  board,
  agent,
}) => {
  await drop(tab, { name: 'swatch.png', type: 'image/png' })
  await expect(tab.locator('img.tl-image').first()).toHaveJSProperty('naturalWidth', 64)
  const asset = await tab.evaluate(() => JSON.stringify(window.editor.getAssets()))
  await allowClipboard(tab)
  await copySelection(tab)

  const other = await agent('createBoard', {})
  await open(tab, other)
  // This is what the collector leaves of an image that was removed long ago.
  await tab.evaluate(
    (json) => void window.editor.createAssets(JSON.parse(json)),
    asset.replace(board.id, other.id),
  )
  await tab.keyboard.press('ControlOrMeta+v')
  await expect(tab.locator('img.tl-image').first()).toHaveJSProperty('naturalWidth', 64)
})

test('a dropped video is stored, and plays after a reload', async ({ tab, board }) => {
  const bytes = await tab.evaluate(async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 48 })
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm' })
    const painting = setInterval(() => canvas.getContext('2d')!.fillRect(0, 0, 64, 48), 20)
    const parts: Blob[] = []
    // Until it has some frames, however slow the machine.
    recorder.addEventListener(
      'dataavailable',
      ({ data }) => data.size > 0 && parts.push(data) === 4 && recorder.stop(),
    )
    recorder.start(100)
    await new Promise((resolve) => recorder.addEventListener('stop', resolve))
    clearInterval(painting)
    return [...new Uint8Array(await new Blob(parts).arrayBuffer())]
  })
  await drop(tab, { name: 'clip.webm', type: 'video/webm', bytes })
  await expect.poll(async () => (await board.read()).shapes).toMatchObject([{ type: 'video' }])
  await open(tab, board)
  await expect(tab.locator('video')).toHaveJSProperty('videoWidth', 64)
})

test('a file that is refused says why, and leaves no shape', async ({ tab }) => {
  await drop(tab, { name: 'song.mp3', type: 'audio/mpeg', padding: LIMITS.cardFileBytes })
  await expect(toastIn(tab).last()).toContainText('20 MB')
  await drop(tab, { name: 'huge.png', type: 'image/png', padding: LIMITS.uploadBytes })
  await expect(toastIn(tab).last()).toContainText('10 MB')
  await drop(tab, { name: 'notes.png', type: 'image/png', bytes: Buffer.from('only text') })
  await expect(toastIn(tab).last()).toContainText('cannot read it')
  // A one-pixel BMP, which the browser can show and the server does not take.
  const bytes = Buffer.from('Qk0eAAAAAAAAABoAAAAMAAAAAQABAAEAGAAAAP8A', 'base64')
  await drop(tab, { name: 'bitmap.gif', type: 'image/gif', bytes })
  await expect(toastIn(tab).last()).toContainText('This is not a PNG')
  await expect(tab.locator('.tl-shape')).toHaveCount(0)
})

test("a person's embed, bookmark and pen stroke are in the agent's read, with id, type and place", async ({
  tab,
  board,
  agent,
}) => {
  await tab.getByTestId('tools.draw').click()
  await drag(tab, { x: 100, y: 500 }, { x: 150, y: 60 })
  await tab.evaluate(async () => {
    await window.editor.putExternalContent({
      type: 'url',
      url: 'https://docs.invalid/guide',
      point: { x: 700, y: 0 },
    })
    await window.editor.putExternalContent({
      type: 'embed',
      url: 'https://player.invalid/1',
      point: { x: 300, y: 100 },
      embed: { width: 300, height: 200 },
    })
  })
  await expect(tab.locator('.tl-bookmark__heading')).toHaveText('docs.invalid/guide')
  // What a person adds themselves needs no asking.
  await expect(tab.locator('iframe.tl-embed')).toBeAttached()
  const placesInTab = () =>
    tab.evaluate(() =>
      window.editor.getCurrentPageShapesSorted().map((shape) => {
        const { x, y } = window.editor.getShapePageBounds(shape)
        return { type: shape.type === 'draw' ? 'pen' : shape.type, x, y }
      }),
    )
  await expect.poll(async () => (await board.read()).shapes).toHaveLength(3)

  const { shapes } = await board.read()
  const { text } = await agent('scene', { board: board.id })
  for (const { type, x, y } of await placesInTab()) {
    const shape = shapes.find((each) => each.type === type)
    expect(Math.hypot(shape.x - x, shape.y - y)).toBeLessThan(1.5)
    expect(text.split('\n').findLast((line) => line.includes(shape.id))).toMatch(
      new RegExp(`${type}.* ${shape.x},${shape.y}`),
    )
  }
})

test('stock tldraw opens the exported .tldr', async ({ agent, board }) => {
  await board.draw(referenceJob('draw'))
  const json = await (await agent('export', { board: board.id, format: 'tldr' })).text()
  const file = parseTldrawJsonFile({ json, schema: createTLSchema() })
  expect(file.ok).toBe(true)
  const countOf = (type) => file.value.query.records(type).get().length
  expect([countOf('shape'), countOf('binding')]).toEqual([29, 28])
})

test('fonts, icons and translations all come from our server', async ({ person, board }) => {
  const fonts = ['draw', 'sans', 'serif', 'mono']
  await board.draw({ shapes: fonts.map((font) => ({ id: font, text: font, font })) })
  const tab = await person({ locale: 'fr' })
  const statuses = new Map()
  tab.on('response', (response) => statuses.set(response.url(), response.status()))
  await open(tab, board)

  await expect(tab.getByTestId('tools.eraser')).toHaveAccessibleName(/Gomme/)
  const loaded = () =>
    tab.evaluate(() =>
      [...document.fonts].filter(({ status }) => status === 'loaded').map(({ family }) => family),
    )
  await expect.poll(loaded).toEqual(expect.arrayContaining(fonts.map((font) => `tldraw_${font}`)))
  await expect.poll(() => [...statuses.keys()].join()).toContain('0_merged')
  expect([...statuses].filter(([, status]) => status >= 400)).toEqual([])
})
