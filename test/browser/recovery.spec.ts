import { LIMITS } from '../../protocol/limits.ts'
import { addBox, cameraOf, expectNoCrash, goOffline, shapeIn, toastIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

/** By the id of a shape: how it is spoiled on its way to the server, and what the tab is then told. */
const SPOILED = {
  'own-parent': [(shape) => (shape.parentId = shape.id), 'inside itself'],
  'unknown-text': [
    (shape) => (shape.props.richText.content = [{ type: 'marquee' }]),
    'cannot show this text',
  ],
  'off-schema': [(shape) => (shape.props.color = 'plaid'), 'cannot store'],
}

async function expectToGoOnEditing(page, board, dropped) {
  await page.waitForFunction((id) => window.editor && !window.editor.getShape(`shape:${id}`), dropped)
  const ids = async () => (await board.read()).shapes.map(({ id }) => id)
  await addBox(page, 'good')
  await expect.poll(ids).toEqual(['good'])
  await page.evaluate(() => void window.editor.deleteShape('shape:good'))
  await expect.poll(ids).toEqual([])
  await expectNoCrash(page)
}

test('a tab that sends a spoiled shape is told why, and goes on editing', async ({ person, board }) => {
  const tab = await person()
  await tab.routeWebSocket(/\/sync/, (socket) => {
    const server = socket.connectToServer()
    socket.onMessage((text) => {
      const message = JSON.parse(text)
      for (const [id, [spoil]] of Object.entries(SPOILED)) {
        const shape = message.diff?.[`shape:${id}`]?.[1]
        if (shape) spoil(shape)
      }
      server.send(JSON.stringify(message))
    })
  })
  await open(tab, board)
  for (const [id, [, reason]] of Object.entries(SPOILED)) {
    await addBox(tab, id)
    await expect(toastIn(tab).filter({ hasText: reason })).toHaveCount(1)
    await expectToGoOnEditing(tab, board, id)
  }
})

test('a change too large to send is dropped, and the tab rejoins where it was', async ({ tab, board }) => {
  await tab.evaluate(() => void window.editor.setCamera({ x: 40, y: 50, z: 2 }))
  await addBox(tab, 'bad', { meta: { padding: 'x'.repeat(LIMITS.syncMessageBytes) } })
  await expect(toastIn(tab)).toContainText('larger than 8 MB')
  await expectToGoOnEditing(tab, board, 'bad')
  expect(await cameraOf(tab)).toMatchObject({ x: 40, y: 50, z: 2 })
})

test('a tab that is thrown out at every join stops trying', async ({ person, board }) => {
  const tab = await person()
  let joins = 0
  await tab.routeWebSocket(/\/sync/, (socket) => {
    joins++
    socket.onMessage(() => socket.close({ code: 4099, reason: 'INVALID_RECORD' }))
  })
  await tab.goto(board.url)
  await expect(tab.getByRole('heading', { name: 'The board stopped syncing' })).toBeVisible()
  expect(joins).toBe(4)
})

test('offline edits arrive after reconnecting, on the page if their frame has gone', async ({
  tab,
  board,
  agent,
}) => {
  await board.draw({
    shapes: [
      { id: 'zone', type: 'frame', x: 200, y: 100, w: 400, h: 300 },
      { id: 'other', type: 'frame', text: 'Billing', x: 700, y: 100 },
    ],
  })
  await expect(shapeIn(tab, 'zone')).toBeVisible()
  await goOffline(tab)
  await addBox(tab, 'inside', { parentId: 'shape:zone', x: 50, y: 60 })
  await tab.evaluate(
    () =>
      void window.editor.updateShape({ id: 'shape:other', type: 'frame', props: { name: 'New Billing' } }),
  )
  await board.draw({ remove: ['zone'], shapes: [{ id: 'other', text: 'Billing team' }] })
  await agent('renameBoard', { board: board.id, title: 'Renamed meanwhile' })

  await tab.context().setOffline(false)
  await expect(tab.getByText('Offline.')).toBeHidden()
  await expect.poll(() => board.shape('inside')).toMatchObject({ x: 250, y: 160 })
  expect(await board.shape('inside')).not.toHaveProperty('in')
  await expect(shapeIn(tab, 'inside')).toBeVisible()
  await expect.poll(async () => (await board.shape('other')).text).toBe('New Billing team')
  await expect(tab).toHaveTitle('Renamed meanwhile · Drawroom')
  await expectNoCrash(tab)
})

test('a tab that reconnects before its old socket has closed still gets updates', async ({
  person,
  board,
}) => {
  const tab = await person()
  const links = []
  await tab.routeWebSocket(/\/sync/, (socket) => {
    const server = socket.connectToServer()
    // With handlers of their own, neither side's close is passed on to the other.
    socket.onClose(() => {})
    server.onClose(() => {})
    links.push({ socket, server })
  })
  await open(tab, board)
  await links[0].socket.close()
  await addBox(tab, 'mine')
  await expect.poll(() => links.length).toBe(2)
  await expect.poll(() => board.shape('mine')).toBeDefined()
  expect(links[1].socket.url()).toBe(links[0].socket.url())

  await links[0].server.close()
  await board.draw({ shapes: [{ id: 'later', text: 'Later' }] })
  await expect(shapeIn(tab, 'later')).toContainText('Later')
  expect(links).toHaveLength(2)
})

test('a deleted board says so, whether the tab was online or offline', async ({
  tab,
  person,
  board,
  agent,
}) => {
  const offline = await open(await person(), board)
  await goOffline(offline)
  await agent('deleteBoard', { board: board.id })
  await offline.context().setOffline(false)
  for (const page of [tab, offline])
    await expect(page.getByRole('heading', { name: 'This board was deleted' })).toBeVisible()
  await tab.reload()
  await expect(tab.getByRole('heading', { name: 'Board not found' })).toBeVisible()
})

test('an edit made just before leaving is kept', async ({ tab, board }) => {
  await addBox(tab, 'first')
  await expect.poll(() => board.shape('first')).toBeDefined()
  await addBox(tab, 'last')
  await tab.getByRole('link', { name: 'All boards' }).click()
  await expect(tab.getByRole('heading', { name: 'Boards' })).toBeVisible()
  expect(await board.shape('last')).toBeDefined()
})

test('the Agents tab says once that it cannot be read', async ({ person, board }) => {
  const tab = await person()
  await tab.route(/\/api\/boards\/[^/]+\/(agents|messages)/, (route) => route.abort())
  await open(tab, board)
  await tab.getByRole('button', { name: 'Agents' }).click()
  const panel = tab.locator('.panel')
  await expect(panel.getByRole('log', { name: 'Messages' })).toHaveText('')
  await expect(panel.getByRole('alert')).toHaveCount(1)
})
