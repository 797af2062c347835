import { rgb } from 'd3-color'
import { connectLines } from '../../protocol/connect.ts'
import { THEMES } from '../../protocol/themes.ts'
import { expectAccessible } from './support/axe.ts'
import { drawRectangle } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'
import { needsChromium } from './support/firefox.ts'

const PHONE = { width: 360, height: 700 }
const OURS_ON_THE_CANVAS = ['.tlui-menu-zone', '.board-share', '.notices', '.tl-canvas__in-front']

for (const [colorScheme, viewport] of [
  ['light', { width: 1280, height: 720 }],
  ['dark', PHONE],
]) {
  test(`our screens pass axe and fit the window: ${colorScheme}, ${viewport.width} px wide`, async ({
    person,
    board,
    agent,
  }) => {
    await agent('renameBoard', { board: board.id, title: 'A title too long for any bar, '.repeat(4) })
    const page = await person({ colorScheme, viewport })
    const expectInView = async (...names) => {
      for (const name of names)
        await expect(page.getByRole('button', { name }).first()).toBeInViewport({ ratio: 1 })
    }

    await page.goto('/')
    await expectInView('New board', 'Copy A title')
    await expect(page.getByLabel('Theme')).toBeInViewport({ ratio: 1 })
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Copy A title' }).first().click()
    await expectInView('Close')
    await expectAccessible(page, ['[role=dialog]'])

    await page.goto('/b/no-such-board')
    await expect(page.getByRole('heading', { name: 'Board not found' })).toBeVisible()
    await expectAccessible(page)

    await agent('fileBoard', { board: board.id, trashed: true })
    await open(page, board)
    await page.getByRole('button', { name: 'Restore' }).click()
    await expect(page.getByText('in the trash')).toBeHidden()
    await expectInView('Rename', 'People', 'Share', 'Copy the request')
    await expectAccessible(page, OURS_ON_THE_CANVAS)
    await board.draw({ shapes: [{ id: 'far', x: 9000, y: 9000 }] })
    await agent('createAsk', { board: board.id, question: 'Go on?', approval: true })
    await agent('present', { board: board.id, tour: 'Frames', stop: 0 })
    const notices = ['See what Claude drew', 'Dismiss the question', 'Approve', 'Follow']
    await expectInView(...notices, 'People', 'Share')
    // A trial fails on a button that something covers.
    for (const name of notices) await page.getByRole('button', { name }).click({ trial: true })
    await page.getByRole('button', { name: 'Share' }).click()
    await expectInView('Copy link')
    await expectAccessible(page, [...OURS_ON_THE_CANVAS, '.board-share-menu'])
  })
}

test('the theme follows the system until it is chosen, and then holds on the canvas too', async ({
  person,
  board,
}) => {
  needsChromium('set the system theme')
  const page = await person({ colorScheme: 'dark' })
  const container = page.locator('.tl-container')
  await page.goto('/')
  await expect(container).toContainClass('tl-theme__dark')
  await page.emulateMedia({ colorScheme: 'light' })
  await expect(container).toContainClass('tl-theme__light')
  await page.getByLabel('Theme').selectOption('Blueprint')
  await open(page, board)
  await expect(container).toContainClass('tl-theme__dark')
  await page.getByTestId('main-menu.button').click()
  await page.getByRole('menuitem', { name: 'Theme' }).click()
  await page.getByRole('menuitemcheckbox', { name: 'Paper' }).click()
  await expect(page.locator('.tl-background')).toHaveCSS(
    'background-color',
    rgb(THEMES.paper.canvas).formatRgb(),
  )
})

test('an empty board teaches how to connect an agent, and gives way to drawing', async ({
  person,
  board,
  baseURL,
}) => {
  const tab = await open(await person({ permissions: ['clipboard-read', 'clipboard-write'] }), board)
  const clipboard = () => tab.evaluate(() => navigator.clipboard.readText())
  const { host, line } = connectLines(baseURL)[1]
  await tab.getByRole('button', { name: host }).click()
  await tab.getByRole('button', { name: 'Copy the line' }).press('Enter')
  await expect.poll(clipboard).toBe(line)

  // The drag starts on one of its buttons.
  const { x, y } = await tab.getByRole('button', { name: host }).boundingBox()
  await drawRectangle(tab, { x: x + 10, y: y + 10 })
  await expect(tab.locator('.tl-shape')).toHaveCount(1)
  await expect(tab.locator('.empty-board')).toBeHidden()

  await tab.getByRole('button', { name: 'Share' }).click()
  await tab.getByRole('button', { name: 'Copy link' }).click()
  await expect.poll(clipboard).toBe(board.url)
})
