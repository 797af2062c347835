import { appPage } from '../../cards/html/app-page.ts'
import { drag, pageIn, referenceJob, shapeIn } from './support/canvas.ts'
import { bundle, lookInChat } from './support/chat-host.ts'
import { expect, open, test } from './support/fixtures.ts'

test('in a chat that allows no connection, the board is live, can be edited, and tells the model what is chosen', async ({
  person,
  board,
  agent,
  baseURL,
}) => {
  await board.draw(referenceJob('draw'))
  const chat = await person({ viewport: { width: 760, height: 520 } })
  const app = await lookInChat(chat, baseURL, { board: board.id })
  await expect(app.getByRole('heading')).toHaveText('Checkout')
  const picture = () => app.locator('image').getAttribute('href').then(decodeURIComponent)

  await board.draw({ shapes: [{ id: 'new', text: '<b>Fresh</b>' }] })
  const fresh = app.getByRole('button', { name: '<b>Fresh</b>' })
  await fresh.click()
  expect(await picture()).toMatch(/@font-face.*Fresh/s)
  await app.getByRole('button', { name: 'Pin' }).click()
  await expect
    .poll(() => chat.evaluate(() => window.told))
    .toMatch(/selected: "new" labelled .*\nPinned: "new"/)
  expect((await agent('listPins', { board: board.id })).pins).toMatchObject([
    { id: 'new', by: 'Claude/chat' },
  ])

  const [before, box] = [await board.shape('new'), await fresh.boundingBox()]
  await drag(chat, { x: box.x + 8, y: box.y + box.height - 6 }, { x: 30, y: 0 })
  await expect.poll(async () => (await board.shape('new')).x).toBeGreaterThan(before.x + 29)
  await app.getByRole('button', { name: 'Edit text' }).click()
  await app.getByRole('textbox').fill('Renamed')
  await chat.keyboard.press('Enter')
  await expect(app.getByRole('button', { name: 'Renamed' })).toHaveAttribute('aria-pressed', 'true')
  await expect(app.getByRole('button', { name: 'Edit text' })).toBeFocused()
  await app.getByRole('button', { name: 'Open', exact: true }).click()
  await expect.poll(() => chat.evaluate(() => window.opened)).toBe(board.url)

  const light = await picture()
  await chat.setViewportSize({ width: 400, height: 520 })
  await chat.evaluate(() => window.bridge.sendHostContextChange({ theme: 'dark' }))
  await expect.poll(picture).not.toBe(light)
  await expect(app.getByRole('button', { name: 'Unpin' })).toBeInViewport({ ratio: 1 })

  await agent('deleteBoard', { board: board.id })
  await expect(app.getByRole('alert')).toContainText('The board cannot be shown')
})

const APP = `
import { App } from '@modelcontextprotocol/ext-apps'
const app = new App({ name: 'weather', version: '1' })
const show = (text) => document.body.append(Object.assign(document.createElement('p'), { textContent: text }))
app.ontoolinput = (input) => show('In ' + input.arguments.city)
app.ontoolresult = async (result) => {
  show(result.structuredContent.degrees + ' degrees, ' + app.getHostContext().theme)
  show(await app.callServerTool({ name: 'refresh' }).catch((error) => error.message))
  show(await fetch('https://example.com').catch(() => 'No network'))
  await app.sendMessage({ role: 'user', content: [{ type: 'text', text: 'And tomorrow?' }] })
  show('Sent')
}
app.connect()`

test("another server's app runs on a card, reaches nothing, and speaks only with leave", async ({
  person,
  board,
  agent,
}) => {
  const call = { arguments: { city: 'Oslo' }, result: { content: [], structuredContent: { degrees: 4 } } }
  const text = appPage(`<!doctype html><body><script>${bundle(APP)}</script>`, {}, call)
  await board.draw({ shapes: [{ id: 'app', type: 'html', text }] })
  const tab = await open(await person({ expected: /example\.com/ }), board)
  const card = shapeIn(tab, 'app')
  const lines = pageIn(card).locator('p')
  await expect(lines).toHaveText(['In Oslo', '4 degrees, light', /cannot use tools\/call/, 'No network'])
  await card.getByRole('button', { name: 'Allow', exact: true }).click()
  await expect(lines.last()).toHaveText('Sent')
  expect((await agent('listMessages', { board: board.id })).messages).toMatchObject([
    { text: 'And tomorrow?' },
  ])
})
