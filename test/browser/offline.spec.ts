import { readFileSync } from 'node:fs'
import { expectAccessible } from './support/axe.ts'
import { addBox, shapeIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'
import { needsChromium } from './support/firefox.ts'

const richTextOf = (text: string) => ({
  type: 'doc',
  content: [{ type: 'paragraph', content: [{ type: 'text', text }] }],
})
const update = (page, id: string, fields) =>
  page.evaluate((shape) => void window.editor.updateShape({ type: 'geo', ...shape }), {
    id: `shape:${id}`,
    ...fields,
  })

/** How many entries the browser keeps for boards that lack them. */
const keptIn = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('drawroom').onsuccess = ({ target: { result: database } }) => {
          database.transaction('unsent').objectStore('unsent').count().onsuccess = ({ target }) =>
            resolve(target.result)
        }
      }),
  )

test('edits made behind a silent cut outlast the tab, and go beside what others did meanwhile', async ({
  person,
  board,
  agent,
}) => {
  await board.draw({
    shapes: [
      { id: 'plan', type: 'markdown', text: 'One\n\nTwo', x: 0, y: 0 },
      ...['both', 'gone', 'dropped', 'rewritten'].map((id, i) => ({
        id,
        text: 'Some words',
        x: 600,
        y: i * 130,
      })),
    ],
  })
  const tab = await person()
  let isCut = false
  await tab.routeWebSocket(/\/sync/, (socket) => {
    const server = socket.connectToServer()
    socket.onMessage((text) => isCut || server.send(text))
    server.onMessage((text) => isCut || socket.send(text))
  })
  await open(tab, board)
  await expect(shapeIn(tab, 'plan')).toContainText('Two')
  await tab.route(/\/edits$/, (route) => route.abort())
  isCut = true

  await addBox(tab, 'new', { x: 0, y: 400 })
  await update(tab, 'both', { x: 800, props: { richText: richTextOf('Some more words') } })
  await update(tab, 'gone', { props: { richText: richTextOf('Words with no home') } })
  await tab.evaluate(
    () => void window.editor.deleteShapes(['shape:dropped', 'shape:rewritten']).setEditingShape('shape:plan'),
  )
  await tab.keyboard.type('Zero ')
  await tab.keyboard.press('Escape')
  await tab.keyboard.press('ControlOrMeta+d')
  await expect(tab.getByText('Offline. This browser keeps your edits')).toBeVisible()

  await board.draw({
    shapes: [
      { id: 'both', text: 'Some words too', color: 'red' },
      { id: 'rewritten', text: 'New words' },
      { id: 'plan', append: '\n\nThree' },
    ],
    remove: ['gone'],
  })

  const next = await tab.context().newPage()
  await tab.close()
  await next.goto('/')
  await expect(next.getByText('Some of your edits to “Checkout” were not saved.')).toBeVisible()
  await next.getByRole('link', { name: 'Open the board' }).click()
  await expect
    .poll(async () =>
      Object.fromEntries(
        (await board.read()).shapes.map(({ id, text }) => [id.replace(/^_\d+/, 'copy'), text]),
      ),
    )
    .toEqual({
      plan: 'Zero One\n\nTwo\n\nThree',
      copy: 'Zero One\n\nTwo',
      both: 'Some more words too',
      rewritten: 'New words',
      new: '',
    })
  expect(await board.shape('both')).toMatchObject({ x: 800, color: 'red' })

  await test.step('what has no place any more is offered as a file, which imports', async () => {
    await expect(next.getByText('Someone removed or rewrote a shape that you wrote in.')).toBeVisible()
    await expectAccessible(next, ['.unsent'])
    needsChromium('see a download')
    const [download] = await Promise.all([
      next.waitForEvent('download'),
      next.getByRole('button', { name: 'Download them' }).click(),
    ])
    const file = new Blob([readFileSync(await download.path())])
    await agent('import', { board: board.id, name: download.suggestedFilename(), file })
    expect((await board.read()).shapes.map(({ text }) => text)).toContain('Words with no home')
    await next.getByRole('button', { name: 'Discard' }).click()
    await expect.poll(() => keptIn(next)).toBe(0)
  })
})

test('typing in a new shape goes on when the whole board is loaded again, as for a guest or after a restore', async ({
  person,
  board,
}) => {
  const page = await person()
  let [isPaused, joins] = [false, 0]
  await page.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer()
    server.onMessage((message) => {
      socket.send(message)
      if (String(message).includes('"wipe_all"')) joins++
    })
    socket.onMessage((message) => {
      if (!isPaused || !String(message).includes('"diff":{"'))
        return server.send(String(message).replace(/"lastServerClock":\d+/, '"lastServerClock":-1'))
      void socket.close({ code: 1013 })
      void server.close()
    })
  })
  await open(page, board)
  isPaused = true
  await page.mouse.dblclick(500, 400)
  await expect(page.locator('.tiptap')).toBeFocused()
  await page.keyboard.type('during')
  const before = joins
  await expect.poll(() => joins).toBeGreaterThan(before + 1)
  await page.keyboard.type(' a restore')
  isPaused = false
  await expect
    .poll(async () => (await board.read()).shapes.map(({ text }) => text))
    .toEqual(['during a restore'])
})
