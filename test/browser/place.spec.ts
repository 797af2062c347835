import { cameraOf, middleOf, shapeIn, toastIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'
import { needsChromium } from './support/firefox.ts'

const button = (page, name) => page.getByRole('button', { name, exact: true })
const lines = Array.from(
  { length: 2100 },
  (_, i) => ({ 150: 'Quokka policy', 2090: 'Zebra' })[i] ?? `Line ${i}`,
)
const card = (length) => ({
  id: 'doc',
  type: 'code',
  title: 'Notes',
  text: lines.slice(0, length).join('\n'),
  w: 600,
})

test('a search opens a card at its passage, and Back and a reload keep the place', async ({
  person,
  board,
  agent,
}) => {
  await board.draw({ shapes: [card(2100)] })
  await board.draw({ page: 'Antipodes', shapes: [{ id: 'far', x: 9000, y: 9000 }] })
  const tab = await open(await person(), board)
  await expect.poll(async () => (await agent('search', { q: 'antipodes' })).results).toHaveLength(1)
  async function search(q) {
    await tab.keyboard.press('Control+k')
    await tab.getByRole('combobox', { name: 'Search' }).fill(q)
    await tab.keyboard.press('Enter')
  }
  await search('quokkas policies')
  await expect(tab.getByText('Quokka policy', { exact: true })).toBeInViewport()
  expect(await tab.evaluate(() => Array.from(CSS.highlights.get('found'), String))).toEqual([
    'Quokka',
    'policy',
  ])
  await search('zebar')
  await expect(tab.locator('.found-passage mark')).toHaveText('Zebra')

  await button(tab, 'Full page').click()
  await expect(tab.getByRole('dialog', { name: 'Notes' })).toBeVisible()
  await tab.goBack()
  await expect(button(tab, 'Full page')).toBeVisible()

  await search('antipodes')
  await expect(shapeIn(tab, 'far')).toBeInViewport({ ratio: 1 })
  await tab.evaluate(() => void window.editor.setCamera({ x: -8900, y: -8800, z: 2 }))
  const camera = await cameraOf(tab)
  await tab.reload()
  await expect(shapeIn(tab, 'far')).toBeVisible()
  expect(await cameraOf(tab)).toEqual(camera)

  await tab.route('**/export?*', (route) => route.fulfill({ status: 503 }))
  await button(tab, 'Share').click()
  await tab.getByRole('link', { name: 'Page as SVG' }).click()
  await expect(toastIn(tab)).toContainText('The export failed')
})

test('on a phone a swipe scrolls a selected card, and its editor fits the screen', async ({
  person,
  board,
}) => {
  needsChromium('send a swipe')
  await board.draw({ shapes: [card(200)] })
  const viewport = { width: 390, height: 700 }
  const tab = await open(await person({ viewport, hasTouch: true, isMobile: true }), board)
  const { x, y } = await middleOf(tab, 'doc')
  await tab.touchscreen.tap(x, y)
  await expect(button(tab, 'Edit')).toBeVisible()
  await expect(tab.getByText('Line 199')).toBeAttached()
  const device = await tab.context().newCDPSession(tab)
  for (const [i, type] of ['touchStart', 'touchMove', 'touchMove', 'touchMove', 'touchEnd'].entries())
    await device.send('Input.dispatchTouchEvent', { type, touchPoints: i < 4 ? [{ x, y: y - 40 * i }] : [] })
  await expect.poll(() => tab.locator('.card-body').evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0)
  expect(await middleOf(tab, 'doc')).toMatchObject({ x, y })

  await button(tab, 'Edit').click()
  await expect(tab.getByRole('textbox', { name: 'Code source' })).toBeFocused()
  expect(await tab.locator('.card-editor').boundingBox()).toEqual({ x: 0, y: 0, ...viewport })
  await tab.keyboard.type('Hi ')
  await button(tab, 'Done').tap()
  await expect(shapeIn(tab, 'doc')).toContainText('Hi ')
})
