import type { Page } from '@playwright/test'
import { addBox, expectNoCrash, shapeIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

/** Has the server seem to have another build, and returns a count of the page's loads since. */
async function deployTo(tab: Page) {
  await tab.route(
    ({ pathname }) => pathname === '/',
    (route) =>
      route.fulfill({ contentType: 'text/html', body: '<script type="module" src="/app/next.js"></script>' }),
  )
  let loads = 0
  tab.on('load', () => loads++)
  return () => loads
}

test('a tab that misses a chunk after a deploy reloads with its edits and drafts, and only once', async ({
  person,
  board,
}) => {
  const tab = await person({ expected: /React error/ })
  let isDropping = false
  await tab.routeWebSocket(/\/sync/, (socket) => {
    const server = socket.connectToServer()
    socket.onMessage((text) => isDropping || server.send(text))
  })
  await board.draw({ shapes: [{ id: 'first' }] })
  await open(tab, board)
  const panel = tab.getByRole('button', { name: 'Agents' })
  await panel.click()
  const message = tab.getByRole('textbox', { name: 'Message' })
  await message.fill('Half a sent')
  const loads = await deployTo(tab)
  await tab.route(/\/app\/card-body/, (route) => route.fulfill({ status: 404 }))
  isDropping = true
  tab.once('framenavigated', () => (isDropping = false))
  await addBox(tab, 'unsent')

  const asked = tab
    .waitForEvent('load')
    .then(() => tab.waitForResponse((response) => new URL(response.url()).pathname === '/'))
  await board.draw({ shapes: [{ id: 'notes', type: 'markdown', text: 'Hello', x: 300, y: 100 }] })
  await asked
  await expect.poll(() => board.shape('unsent')).toBeDefined()
  // The chunk is still missing, and the server still seems newer.
  await expect(shapeIn(tab, 'notes')).toContainText('This card cannot be shown')
  await addBox(tab, 'later')
  await expect.poll(() => board.shape('later')).toBeDefined()
  await panel.click()
  await expect(message).toHaveValue('Half a sent')
  expect(loads()).toBe(1)
})

test('a tab does not rejoin a server of another schema, and its edits are migrated after the reload', async ({
  person,
  board,
}) => {
  const tab = await person()
  const sockets = []
  await tab.routeWebSocket(/\/sync/, (socket) => {
    const [server, isFirst] = [socket.connectToServer(), sockets.push(socket) === 1]
    socket.onMessage((text) => (isFirst && text.includes('shape:unsent')) || server.send(text))
  })
  await open(tab, board)
  // The tab stores its edits as a tldraw from before `flipX` would.
  await tab.evaluate(() => {
    const { put } = IDBObjectStore.prototype
    IDBObjectStore.prototype.put = function (given, key) {
      const unsent = structuredClone(given)
      unsent.schema.sequences['com.tldraw.shape.geo']--
      for (const name of ['flipX', 'flipY']) delete unsent.diff.added['shape:unsent'].props[name]
      return put.call(this, unsent, key)
    }
  })
  await addBox(tab, 'unsent')
  const loads = await deployTo(tab)
  await tab.route('**/api/schema', (route) => route.fulfill({ json: { schemaVersion: 3 } }))
  await sockets[0].close()

  await expect.poll(() => board.shape('unsent')).toBeDefined()
  expect([loads(), sockets.length]).toEqual([1, 2])
  await expectNoCrash(tab)
})

test('emoji arrive whole in a message of several frames', async ({ tab, board, agent }) => {
  // Wherever the frames are cut, one of these has an emoji there.
  const notes = ['', 'x'].map((end) => `${end}${'😀'.repeat(100_000)}x${'😀'.repeat(20_000)}`)
  await tab.evaluate(
    (all) =>
      void window.editor.createShapes([...all, ...all].map((note) => ({ type: 'geo', meta: { note } }))),
    notes,
  )
  await expect.poll(async () => (await board.read()).shapes.length).toBe(4)
  const file = await (await agent('export', { board: board.id, format: 'tldr' })).text()
  expect([file.includes('\ufffd'), file.split('😀').length - 1]).toEqual([false, 480_000])
})
