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
  await tab.getByRole('button', { name: 'Fairies' }).click()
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
  await tab.getByRole('button', { name: 'Stop', exact: true }).click()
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
  await tab.getByRole('button', { name: 'Fairies' }).click()
  await tab.getByRole('button', { name: 'Budget' }).click()
  await tab.getByRole('button', { name: 'Cancel' }).click()
  await expect(tab.getByLabel('Tokens a day')).toBeHidden()
  await tab.getByRole('button', { name: 'Servers' }).click()
  await tab.getByLabel('Name', { exact: true }).fill('tracker')
  await tab.getByLabel('URL').fill(url)
  await tab.getByRole('button', { name: 'Add the server' }).click()
  await expect(tab.getByRole('dialog')).toContainText('1 tool: search')
  await tab.keyboard.press('Escape')

  await tab
    .getByRole('group', { name: 'Fairies' })
    .getByRole('button', { name: 'Wren' })
    .click({ modifiers: ['Shift'] })
  await tab.getByLabel('Lead').selectOption('Wren')
  await tab.getByLabel('Message', { exact: true }).fill('Map the open bugs')
  await expectAccessible(tab, ['.panel'])
  await tab.getByRole('button', { name: 'Ask the team' }).click()
  await expect(tab.locator('.panel')).toContainText('Using tracker')
  const request = tab.getByRole('log', { name: 'Chat with Wren' }).locator('[data-kind=request] p')
  await expect(request).toHaveText(['Map the open bugs', 'In a team with "Fern"'])
  expect(JSON.stringify(sent[0].messages)).toMatch(/You lead a team for this request, with \\"Fern\\"\./)
})
