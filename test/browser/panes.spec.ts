import { allowClipboard } from './support/clipboard.ts'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { addBox, shapeIn, pageIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'
import { startProxy } from './support/proxy.ts'

const themeOf = (page) => page.locator('.tl-container').first()

for (const sockets of ['refused', 'ignored'] as const)
  test(`behind a proxy at which sockets are ${sockets}, a tab syncs by itself`, async ({
    person,
    board,
    baseURL,
  }) => {
    using proxy = await startProxy(baseURL, sockets)
    const tab = await open(await person({ via: proxy.url }), { ...board, url: `${proxy.url}/b/${board.id}` })
    await board.draw({ shapes: [{ id: 'theirs', text: 'From the agent' }] })
    await expect(shapeIn(tab, 'theirs')).toContainText('From the agent')
    await addBox(tab, 'mine', { x: 400 })
    await expect.poll(() => board.shape('mine')).toMatchObject({ x: 400 })
    if (sockets === 'ignored') return

    proxy.cut()
    await Promise.all([addBox(tab, 'after', { y: 400 }), board.draw({ remove: ['theirs'] })])
    await expect.poll(() => board.shape('after')).toBeDefined()
    await expect(shapeIn(tab, 'theirs')).toHaveCount(0)

    await allowClipboard(tab)
    await tab.getByTestId('main-menu.button').click()
    await tab.getByRole('menuitem', { name: 'Feedback…' }).click()
    await tab.getByRole('button', { name: 'Copy the report' }).click()
    const report = await tab.evaluate(() => navigator.clipboard.readText())
    expect(report).toMatch(/server \d+\.\d+\.\d+ in local mode\ntldraw: 5\.4\.2\nSync: long polling/)
    for (const secret of [board.id, board.title, 'localhost']) expect(report).not.toContain(secret)
  })

test('?theme holds for one pane, through its links too, and ? shows the shortcuts', async ({
  tab,
  board,
}) => {
  const pane = await open(await tab.context().newPage(), { ...board, url: `${board.url}?theme=dark` })
  await expect(themeOf(pane)).toHaveClass(/theme__dark/)
  await pane.evaluate(() => window.editor.user.updateUserPreferences({ name: 'Pat' }))
  await expect.poll(() => tab.evaluate(() => window.editor.user.getName())).toBe('Pat')
  await expect(themeOf(tab)).toHaveClass(/theme__light/)
  await pane.getByRole('link', { name: 'All boards' }).click()
  await expect(pane).toHaveURL('/?theme=dark')
  await expect(themeOf(pane)).toHaveClass(/theme__dark/)
  await pane.getByRole('button', { name: 'Pinned for agents' }).click()
  await expect(pane).toHaveURL('/?theme=dark&in=pinned')

  await tab.keyboard.press('?')
  await expect(tab.getByRole('dialog')).toContainText(/Search all boards.*Next stop.*Rectangle/)
  await expect(pane.getByRole('navigation', { name: 'Library' })).toBeVisible()
  await pane.keyboard.press('?')
  await expect(pane.getByRole('dialog')).toContainText('Search all boards')
})

test("with ?embed a board works in another site's 400 px frame, as a person; without, it is not shown", async ({
  person,
  board,
}) => {
  await board.draw({ shapes: [{ id: 'page', type: 'html', text: '<h1>Live page</h1>' }] })
  const frames = [`${board.url}?embed`, board.url].map(
    (src) => `<iframe src="${src}" width=400 height=600></iframe>`,
  )
  await using holder = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end(frames.join('')),
  )
  await once(holder.listen(0, '127.0.0.1'), 'listening')
  const via = `http://127.0.0.1:${holder.address().port}`
  const page = await person({ via, expected: /frame-ancestors/ })
  page.on('dialog', () => expect('a native dialog').toBeUndefined())
  await page.goto(via)
  const [pane, plain] = page.mainFrame().childFrames()
  await expect(pageIn(pane).getByText('Live page')).toBeVisible()
  await expect(pane.getByRole('link', { name: 'All boards' })).toHaveCount(0)
  await expect(plain.locator('#root')).toHaveCount(0)

  await addBox(pane, 'mine')
  const name = await pane.evaluate(() => window.editor.user.getName())
  await expect.poll(() => board.shape('mine')).toMatchObject({ by: name })
  await pane.getByRole('button', { name: 'Agents' }).click()
  await expect(pane.getByRole('complementary')).toBeInViewport({ ratio: 1 })
  expect(await pane.evaluate(() => document.documentElement.scrollWidth)).toBe(400)
  await page.close()
  holder.closeAllConnections()
})

test("a board's HTML file takes the keys that a tour on the canvas takes", async ({ person, board }) => {
  await board.draw({ shapes: ['a', 'b', 'c'].map((id, i) => ({ id, type: 'frame', x: 900 * i, y: 0 })) })
  const page = await person()
  await page.setContent(await (await page.request.get(`/api/boards/${board.id}/export?format=html`)).text())
  await page.getByRole('button', { name: 'Present' }).click()
  await page.locator('main').click()
  for (const [key, stop] of Object.entries({ Space: 2, Home: 1, ArrowDown: 2, End: 3 })) {
    await page.keyboard.press(key)
    await expect(page.locator('footer')).toContainText(`${stop} of 3`)
  }
  await expect(page.getByRole('button', { name: 'Next' })).toBeDisabled()
})
