import { pathToFileURL } from 'node:url'
import { expectAccessible } from './support/axe.ts'
import { expect, open, test } from './support/fixtures.ts'

const button = (page, name) => page.getByRole('button', { name, exact: true })
const frame = (id, x) => ({ id, type: 'frame', text: id, x, y: 0, w: 600, h: 400 })
const middleOf = (page) => page.evaluate(() => Math.round(window.editor.getViewportPageBounds().midX))

async function choose(page, item) {
  await button(page, 'Menu').click()
  await page.getByRole('menuitem', { name: item }).click()
}

test('a person saves a tour and presents it, another follows, and its HTML file does the same offline', async ({
  tab,
  person,
  board,
  browser,
}, info) => {
  await board.draw({
    shapes: [
      frame('one', 0),
      frame('two', 2000),
      { id: 'a', text: 'First', in: 'one' },
      { id: 'notes', type: 'code', text: 'secret', follows: 'a.txt', in: 'two' },
    ],
  })
  const other = await open(await person(), board)
  for (const [id, caption] of [
    ['two', '<b>Start</b> here'],
    ['one', 'End here'],
  ]) {
    await tab.evaluate((shape) => void window.editor.select(shape), `shape:${id}`)
    await choose(tab, 'Present')
    await tab.getByLabel('Caption').fill(caption)
    await button(tab, 'Add the selection as a stop').click()
    await expect(tab.getByRole('dialog')).toContainText(caption)
    await (id === 'one' ? button(tab, 'Present Tour').click() : tab.keyboard.press('Escape'))
  }
  const bar = (page) => page.getByRole('region', { name: 'Presentation' })
  const middle = async (id) => board.shape(id).then(({ x, w }) => Math.round(x + w / 2))
  await expect(bar(tab)).toContainText('<b>Start</b> here')
  await expect(button(tab, 'Share')).toBeHidden()
  await button(other, 'Follow').click()
  await expect.poll(() => middleOf(other)).toBe(await middle('two'))
  await tab.keyboard.press('ArrowRight')
  await expect.poll(() => Promise.all([tab, other].map(middleOf))).toEqual([300, 300])
  await expectAccessible(tab, ['.present-bar'])
  await tab.keyboard.press('Escape')
  for (const page of [tab, other]) await expect(bar(page)).toHaveCount(0)
  const second = await open(await tab.context().newPage(), board)
  await choose(second, 'Present')
  await button(second, 'Present Tour').click()
  await button(other, 'Follow').click()
  await second.goto('about:blank')
  await expect(bar(other)).toHaveCount(0)

  await button(tab, 'Share').click()
  await button(tab, 'Board as HTML…').click()
  await expect(tab.getByRole('dialog')).toContainText('Left out: the contents of a.txt')
  const [download] = await Promise.all([tab.waitForEvent('download'), button(tab, 'Download').click()])
  await download.saveAs(info.outputPath('board.html'))
  const file = await (await browser.newContext({ offline: true })).newPage()
  await file.goto(pathToFileURL(info.outputPath('board.html')).href)
  const view = async () => (await file.locator('main > svg').getAttribute('viewBox')).split(' ').map(Number)
  await expect(file.locator('main')).toContainText('First')
  const [x, , w] = await view()
  await file.mouse.move(600, 400)
  await file.mouse.wheel(100, 0)
  await expect.poll(async () => (await view())[0]).toBeGreaterThan(x)
  await button(file, 'Zoom in').click()
  expect((await view())[2]).toBeLessThan(w)
  await button(file, 'Present').click()
  await file.keyboard.press('ArrowRight')
  await expect(file.locator('footer')).toContainText('End here')
  await expect.poll(() => view().then(([left, , width]) => Math.round(left + width / 2))).toBe(300)
})
