import { expectAccessible } from './support/axe.ts'
import { drag } from './support/canvas.ts'
import { expect, open, test as base, withServer } from './support/fixtures.ts'
import { doubleClick } from './support/presses.ts'

const test = base.extend({ baseURL: ({ browserName: _ }, use) => withServer({}, use) })
const button = (page, name) => page.getByRole('button', { name, exact: true })
const link = (page, name) => page.getByRole('link', { name, exact: true })
const selectionIn = (page) => page.evaluate(() => window.editor?.getSelectedShapeIds())
const card = (id, title, text, x = 0) => ({ id, type: 'markdown', title, text, x, y: 0 })

test('a person files, finds, links, reviews and maps boards', async ({ person, agent, board }) => {
  const facts = await agent('createBoard', { title: 'Facts' })
  await agent('draw', { board: facts.id, shapes: [card('load', 'Peak load', 'Café rush: 900 a second')] })
  await board.draw({
    shapes: [
      card('size', 'Sizing', 'Two servers, by [[Facts#Peak load|the load]]. See [[Runbook]].'),
      { id: 'door', text: '[[Facts]]', x: 700, y: 0, w: 300, h: 220 },
      { id: 'cost', text: 'Cost', x: 0, y: 400 },
    ],
    arrows: [
      { from: 'cost', to: 'size' },
      { from: 'cost', to: 'door' },
    ],
  })
  const page = await person()

  await test.step('Home', async () => {
    await page.goto('/')
    await button(page, 'New folder').click()
    await page.getByLabel('Name', { exact: true }).fill('Systems')
    await button(page, 'Save').click()
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Systems')
    await button(page, 'All boards').click()
    await link(page, 'Facts').dragTo(button(page, 'Systems'))
    await button(page, 'Details of Facts').click()
    await page.getByLabel('README line').fill('What we measured')
    await page.getByLabel('Pin it').click()
    await expect(link(page, 'Checkout › Sizing')).toBeVisible()
    await expectAccessible(page, ['[role=dialog]'])
    await button(page, 'Save').click()
    await expect
      .poll(() => agent('describeBoard', { board: facts.id }))
      .toMatchObject({ folder: 'd1', pinned: true, readme: 'What we measured' })
    await expect(page.getByRole('dialog')).toHaveCount(0)
    await expect(page.locator('.board-card img')).toHaveCount(2)
    await button(page, 'Pinned for agents').click()
    await expect(page.getByRole('listitem')).toHaveText([/Facts.*What we measured/])
    await expect(page.getByRole('tooltip')).toHaveCount(0)
    await expectAccessible(page)
  })

  await test.step('a hit opens its board at the shape, and a backlink leads on', async () => {
    await page.keyboard.press('Control+k')
    await page.getByRole('combobox', { name: 'Search' }).fill('cafe RUSH')
    await page.keyboard.press('Enter')
    await expect.poll(() => selectionIn(page).catch(() => {})).toEqual(['shape:load'])
    await button(page, 'Menu').click()
    await page.getByRole('menuitem', { name: 'Links' }).click()
    await link(page.getByRole('list', { name: 'Backlinks' }), 'Checkout › Sizing').click()
    await expect.poll(() => selectionIn(page).catch(() => {})).toEqual(['shape:size'])
  })

  await test.step('a link and an arrow get kinds, the board filters by them, and a changed source is reviewed', async () => {
    await page.evaluate(() => void window.editor.zoomToFit())
    await expect(page.locator('.board-link img')).toBeVisible()
    await button(page, 'Menu').click()
    await page.getByRole('menuitem', { name: 'Links' }).click()
    await page.getByLabel('Kind').first().selectOption('evidence')
    await expect(button(page, 'Only evidence')).toBeVisible()
    await page.evaluate(() => void window.editor.select('shape:cost>size'))
    await expect(page.getByLabel('Kind')).toHaveCount(1)
    await page.getByLabel('Kind').selectOption('depends on')
    await button(page, 'Only depends on').click()
    const hidden = () =>
      page.evaluate(() => ['shape:cost>size', 'shape:cost>door'].map((id) => window.editor.isShapeHidden(id)))
    await expect.poll(hidden).toEqual([false, true])
    await button(page, 'Only depends on').click()
    await agent('draw', { board: facts.id, shapes: [{ id: 'load', append: ', and rising' }] })
    await expect.poll(async () => (await agent('listReviews', {})).due).toBe(1)
    await page.goto(`${board.url}?shape=shape:size&review`)
    await expect(button(page, 'Source changed')).toBeVisible()
    await expect(page.getByRole('list', { name: 'A change to it reaches' })).toContainText('Cost')
    await expectAccessible(page, ['.panel', '.link-mark'])
    await page.goto('/')
    // As one who has opened no board yet.
    await page.context().clearCookies()
    await link(page, 'Review 1 due').click()
    await expect(page.getByRole('article')).toContainText('It rests on Facts › Peak load, which has changed')
    await expectAccessible(page)
    await button(page, 'Retire').click()
    await expect(page.getByRole('article')).toHaveCount(0)
    await button(page, 'Undo').click()
    await expect(button(page, 'Still correct')).toBeVisible()
    // A second card that looks the same, so that its button comes up under the pointer.
    await board.draw({ shapes: [card('spare', 'Spare', 'One more, by [[Facts#Peak load]].', 1200)] })
    await agent('relate', { board: board.id, shape: 'spare', to: 'Facts#Peak load', kind: 'depends on' })
    await agent('draw', { board: facts.id, shapes: [{ id: 'load', append: ' fast' }] })
    await expect.poll(async () => (await agent('listReviews', {})).due).toBe(2)
    await page.reload()
    const heading = page.getByRole('article').getByRole('heading')
    const first = await heading.textContent()
    await doubleClick(button(page, 'Still correct'), () => expect(heading).not.toHaveText(first))
    await button(page, 'Still correct').click()
    await expect(page.getByRole('heading', { name: 'Nothing is due' })).toBeVisible()
    await board.draw({ remove: ['spare'] })
    expect((await agent('listAgents', { board: board.id })).agents).toMatchObject([{ name: 'Claude' }])
  })

  await test.step('the graph focuses, and takes a new board without moving', async () => {
    await link(page, 'Graph').click()
    const place = () => button(page, 'Checkout › Sizing').boundingBox()
    const before = await place()
    await agent('createBoard', { title: 'Other' })
    await expect(button(page, 'Other')).toBeAttached()
    expect(await place()).toEqual(before)
    await button(page, 'Facts').press('Enter')
    await expect(page.locator('.graph-edge', { hasText: 'evidence' })).toHaveAttribute('opacity', '1')
    await expectAccessible(page)
    await button(page, 'Focus here').click()
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Graph: Facts')
    await expect(button(page, 'Other')).toHaveCount(0)
    await page.route('/api/reviews?*', (route) => route.abort())
    await expect(page.getByRole('alert')).toContainText('This page may be out of date')
    await page.unrouteAll()
  })

  await test.step('the map saves a drag into a folder and a collapse, and keeps its camera', async () => {
    await link(page, 'Map').click()
    const tile = (title) => page.locator('.map-tile', { hasText: title })
    const [from, to] = [await tile('Other').boundingBox(), await tile('Facts').boundingBox()]
    const camera = () => page.evaluate(() => window.editor.getCamera())
    const before = await camera()
    await drag(page, { x: from.x + 20, y: from.y + 20 }, { x: to.x - from.x + 120, y: to.y - from.y + 100 })
    await expect
      .poll(async () => (await agent('browse', { folder: 'Systems' })).boards)
      .toMatchObject([{ title: 'Other', spot: {} }, {}])
    await tile('Checkout').locator('.thumbnail').click({ force: true })
    await expect(page.getByRole('region', { name: 'Links of Checkout' })).toContainText(
      'This board evidence Facts',
    )
    await expect(page.locator('.map-links line')).not.toHaveCount(0)
    await agent('draw', { board: facts.id, shapes: [{ id: 'load', append: ' again' }] })
    await expect(link(page, '1 due in Checkout')).toBeVisible()
    await button(page, 'Collapse Systems').click()
    await expect(page.locator('.map-tile')).toHaveText(['Checkout'])
    expect(await camera()).toEqual(before)
  })

  await test.step('a missing board is made from its link', async () => {
    await open(page, board)
    await page.getByRole('button', { name: /^Runbook · missing/ }).click()
    await expect(page).toHaveTitle('Runbook · Drawroom')
  })
})
