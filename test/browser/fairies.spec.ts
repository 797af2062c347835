import { overlaps } from '../../shapes/geometry.ts'
import { createClient } from '../../protocol/client.ts'
import { calling, startModel } from '../support/model.ts'
import { site } from '../support/site.ts'
import { serveTools } from '../support/tool-server.ts'
import { expectAccessible } from './support/axe.ts'
import { drag, shapeIn } from './support/canvas.ts'
import { expect, test as base, withServer } from './support/fixtures.ts'

const model = await startModel()
const test = base.extend({
  baseURL: ({ browserName: _ }, use) =>
    withServer({ ...model.settingsFor(), OUTBOUND_ALLOW: site.origin }, use),
})
test.afterAll(() => model.mock.stop())

test('a person brings a fairy, talks to it, undoes its change, drags it and stops it', async ({
  tab,
  board,
  agent,
}) => {
  const markup = '<img src=x onerror=alert(1)>'
  model.script(
    'Moth',
    calling('tasks', { title: 'Label it', owner: 'Moth' }),
    calling('draw', { shapes: [{ id: 'db', text: 'Orders', x: 300, y: 0 }] }),
    [`${markup} ${'word '.repeat(2000)}`, { chunkSize: 40, latency: 100 }],
  )
  await tab.getByRole('button', { name: 'Agents' }).click()
  await tab.getByRole('button', { name: 'New fairy' }).click()
  await tab.getByLabel('Name', { exact: true }).fill('Moth')
  await tab.getByRole('button', { name: 'Add a fairy' }).click()
  const figure = tab.locator('.fairy-mark')
  await expect(figure).toHaveText('Moth')

  await tab.getByLabel('Message', { exact: true }).fill('Draw the database')
  await tab.keyboard.press('Enter')
  const chat = tab.getByRole('log', { name: 'Chat with Moth' })
  await expect(shapeIn(tab, 'db')).toBeVisible()
  await expect(chat).toContainText(`${markup} word`)
  await expect(figure).toHaveText(/Moth · (Drawing|Thinking)/)
  await expect(tab.getByRole('list', { name: 'To do' })).toContainText('Label it')
  await tab.getByRole('button', { name: 'Stop Moth' }).click()
  await expect(figure).toHaveText('Moth · Stopped')
  await expect(chat).toContainText('Stopped.')
  await expectAccessible(tab, ['.panel', '.fairy-mark'])

  await chat.getByRole('button', { name: 'Undo' }).click()
  await expect(shapeIn(tab, 'db')).toHaveCount(0)
  const place = async () =>
    (await agent('listAgents', { board: board.id })).agents.find(({ name }) => name === 'Moth').cursor
  const before = await place()
  await figure.hover()
  const { x, y } = await figure.boundingBox()
  await drag(tab, { x: x + 20, y: y + 20 }, { x: 100, y: 50 })
  await expect.poll(async () => Math.round((await place()).x - before.x)).toBe(100)

  await test.step("a frame's menu makes it a zone, and makes it real", async () => {
    await board.draw({
      shapes: [{ id: 'zone', type: 'frame', text: 'Inbox', x: 200, y: 200, w: 300, h: 200 }],
    })
    const choose = async (name) => {
      const at = await tab.evaluate(() =>
        window.editor.select('shape:zone').pageToScreen({ x: 350, y: 300 }).toJson(),
      )
      await tab.mouse.click(at.x, at.y, { button: 'right' })
      await tab.getByRole('menuitem', { name }).dblclick()
    }
    await expect(shapeIn(tab, 'zone').first()).toBeAttached()
    await choose('Zone or note')
    await tab.getByLabel('What to do with each shape').fill('Translate it')
    await tab.getByRole('button', { name: 'Save' }).click()
    await expect(tab.locator('[data-tag=area]')).toHaveText('Zone for Claude: Translate it')
    await choose('Make real')
    await expect.poll(async () => (await board.shape('real1'))?.title).toBe('Page v1')
    await expect(shapeIn(tab, 'real1')).toBeInViewport({ ratio: 0.99 })
    expect(await board.shape('real2')).toBeUndefined()
  })
})

test('a person adds an example flow, steps through it and runs it, and asks a team that has an outside server', async ({
  tab,
  board,
  agent,
}) => {
  model.script('Fern', 'yes', '1', 'no')
  await tab.getByRole('button', { name: 'Add a card' }).click()
  await tab.getByRole('button', { name: 'Example: counter' }).click()
  const bar = tab.getByRole('group', { name: 'Flow' })
  await bar.getByRole('button', { name: 'Step' }).click()
  await expect(bar.getByRole('status')).toHaveText('Paused')
  await expect(tab.locator('[data-tag=flow]')).toHaveText([/yes|Next/, /yes|Next/])
  await expectAccessible(tab, ['.flow-bar'])
  await bar.getByRole('button', { name: 'Run' }).click()
  await expect(bar.getByRole('status')).toHaveText('Done')
  await expect(shapeIn(tab, 'counter1-total')).toHaveText('1')
  await expect(tab.locator('[data-tag=flow]', { hasText: 'no · ×2' })).toHaveCount(1)
  await bar.getByRole('button', { name: 'Close' }).click()
  await expect(tab.locator('[data-tag=flow], .flow-mark, .flow-bar')).toHaveCount(0)

  const { url } = serveTools({ search: () => new Promise(() => {}) })
  await agent('createFairy', { board: board.id, name: 'Wren' })
  const sent = model.script('Wren', calling('tracker_search'))
  await tab.getByRole('button', { name: 'Agents' }).click()
  await expect(tab.getByRole('log', { name: 'Messages' })).toContainText('No messages yet')
  const row = (name) =>
    tab.getByRole('list', { name: 'Agents' }).getByRole('button', { name: new RegExp(`^${name}`) })
  await row('Fern').click()
  await tab.getByRole('button', { name: 'Budget' }).click()
  await tab.getByRole('button', { name: 'Cancel' }).click()
  await expect(tab.getByLabel('Tokens a day')).toBeHidden()
  await tab.getByRole('button', { name: 'Servers' }).click()
  await tab.getByLabel('Name', { exact: true }).fill('tracker')
  await tab.getByLabel('URL').fill(url)
  await tab.getByRole('button', { name: 'Add the server' }).click()
  await expect(tab.getByRole('dialog')).toContainText('1 tool: search')
  await tab.keyboard.press('Escape')

  await row('Wren').click({ modifiers: ['Shift'] })
  await tab.getByLabel('Lead').selectOption('Wren')
  await tab.getByLabel('Message', { exact: true }).fill('Map the open bugs')
  await expectAccessible(tab, ['.panel'])
  await tab.getByRole('button', { name: 'Ask the team' }).click()
  await expect(tab.locator('.panel')).toContainText('Using tracker')
  const request = tab.getByRole('log', { name: 'Chat with Wren' }).locator('[data-from=person] p')
  await expect(request).toHaveText(['In a team with Fern', 'Map the open bugs'])
  expect(JSON.stringify(sent[0].messages)).toMatch(/You lead a team for this request, with \\"Fern\\"\./)
})

test('on a phone with four agents, a person hears of messages, gives reasons, and sees what failed where it did', async ({
  tab,
  board,
  agent,
  baseURL,
}) => {
  const on = { board: board.id }
  const press = (name) => tab.getByRole('button', { name, exact: true }).click()
  const page = calling('draw', { shapes: [{ id: 'real1', text: '<h1>Made</h1>' }] })
  model.script('Pip', { content: 'Not that', finishReason: 'content_filter' }, page, 'It is made.')
  await agent('createFairy', { ...on, name: 'Pip' })
  for (const name of ['Codex', 'Gemini']) await createClient(baseURL, { 'X-Agent-Name': name })('scene', on)

  await test.step('blocks from the toolbar land apart, and a refusal shows on its arrow', async () => {
    for (const block of ['Condition', 'Instruction']) {
      await press('Add a card')
      await press(block)
    }
    await expect.poll(async () => (await agent('shapes', on)).shapes.length).toBe(2)
    const [first, second] = (await agent('shapes', on)).shapes
    expect(overlaps(first, second)).toBe(false)
    await board.draw({ arrows: [{ from: first.id, to: second.id }] })
    await press('Run')
    await expect(tab.locator('[data-tag=flow]')).toContainText(/Cannot run.*must say yes/)
  })

  await test.step('Make Real fails on its card, and is tried again', async () => {
    await tab.locator('.tl-canvas').click({
      button: 'right',
      position: await tab.evaluate(() =>
        window.editor.pageToViewport(window.editor.getSelectionPageBounds().center).toJson(),
      ),
    })
    await tab.getByRole('menuitem', { name: 'Make real' }).click()
    await expect(tab.locator('.make-real-mark')).toContainText(/not made.*refused/)
    await press('Try again')
    await expect(tab.locator('.make-real-mark')).toHaveCount(0)
    await expect(tab.locator('.tlui-toast__container', { hasText: 'It is made.' })).toBeVisible()
  })

  await test.step('a message is counted until it is read, and names its shapes', async () => {
    await tab.setViewportSize({ width: 390, height: 740 })
    await agent('sendMessage', { ...on, to: 'people', text: 'I moved _1.', shapes: ['_1'] })
    await press('Agents, 3 unread')
    const log = tab.getByRole('log')
    await expect(log).toContainText('I moved “If: Is it good?”.')
    await expect(log).not.toContainText(/_\d|html card/)
    await expect(tab.locator('.unread')).toHaveCount(0)
  })

  await test.step('each agent has its conversation and its draft', async () => {
    const choose = (name) =>
      tab
        .getByRole('list', { name: 'Agents' })
        .getByRole('button', { name: new RegExp(`^${name}`) })
        .click()
    const box = tab.getByLabel('Message', { exact: true })
    await choose('Pip')
    await box.fill('Half a thought')
    await choose('Codex')
    await expect(box).toHaveValue('')
    await press('Tasks')
    await press('Connect an agent')
    await choose('Pip')
    await expect(box).toHaveValue('Half a thought')
    await expect(tab.getByRole('log').getByText('It is made.')).toHaveCount(1)
    for (const name of ['Send', 'Stop Pip'])
      await expect(tab.getByRole('button', { name })).toBeInViewport({ ratio: 1 })
    await expectAccessible(tab, ['.panel'])
    await tab.setViewportSize({ width: 1280, height: 720 })
    await press('More for Pip')
    await press('Close the panel')
  })

  await test.step('any waiting question can be rejected, with a reason', async () => {
    for (const question of ['First?', 'Second?'])
      await agent('createAsk', { ...on, question, approval: true })
    await press('Next question')
    await tab.getByLabel('Why').fill('Billing reads it')
    await press('Reject')
    await expect
      .poll(() => agent('getAsk', { ...on, id: 'a2' }))
      .toMatchObject({ answer: 'reject', reason: 'Billing reads it' })
  })
})
