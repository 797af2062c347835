import { allowClipboard } from './support/clipboard.ts'
import { createClient } from '../../protocol/client.ts'
import { expectAccessible } from './support/axe.ts'
import { drag, shapeIn } from './support/canvas.ts'
import { expect, test } from './support/fixtures.ts'
import { doubleClick } from './support/presses.ts'

const BOXES = {
  shapes: [
    { id: 'api', text: 'API', x: 100, y: 200, w: 160, h: 80 },
    { id: 'db', text: 'Orders', x: 400, y: 200, w: 160, h: 80 },
  ],
}

async function pointAt(tab, id: string) {
  await tab.waitForFunction((name) => window.editor!.getShape(`shape:${name}`), id)
  const { x, y } = await tab.evaluate((name) => {
    const bounds = window.editor!.getShapePageBounds(`shape:${name}`)!
    return window.editor!.pageToScreen({ x: bounds.x + 15, y: bounds.y + 15 }).toJson()
  }, id)
  await tab.mouse.move(x, y)
  return { x, y }
}

async function select(tab, id: string) {
  await pointAt(tab, id)
  await tab.mouse.down()
  await tab.mouse.up()
}

test('the whole loop: pin, steer, ask, approve, undo', async ({ tab, board, agent }) => {
  const on = { board: board.id }
  await board.draw(BOXES)
  await pointAt(tab, 'api')
  await tab.getByRole('button', { name: 'Agents' }).click()
  await expect(shapeIn(tab, 'api')).toBeInViewport({ ratio: 1 })
  const panel = tab.getByRole('complementary')
  await select(tab, 'db')
  const show = (name: string) => panel.getByRole('button', { name, exact: true }).click()
  await show('Pins')
  await show('Pin selection')
  await expect(panel.getByRole('list', { name: 'Pins' })).toContainText('Unread')
  await expect
    .poll(async () => (await agent('scene', on)).text)
    .toMatch(/Pinned by .* db "Orders".*Selected by .*: db/s)
  await expect(panel.getByRole('list', { name: 'Pins' })).toContainText('seen by Claude')
  await show('Pins')

  const waiting = agent('inbox', { ...on, wait: 50 })
  await expect(panel.getByRole('list', { name: 'Agents' })).toContainText('Idle · listening')
  await panel.getByRole('textbox', { name: 'Message' }).fill('Put a <b>cache</b> before this')
  await tab.keyboard.press('Enter')
  const [message] = (await waiting).messages
  expect(message).toMatchObject({ text: 'Put a <b>cache</b> before this', shapes: ['db'] })
  const messages = panel.getByRole('log')
  await expect(messages).toContainText('Received')

  const asking = agent('createAsk', {
    ...on,
    question: 'Add Redis?',
    approval: true,
    shapes: ['db'],
    wait: 50,
  })
  await expect(panel).toContainText('Waiting on you')
  await expectAccessible(tab, ['.panel', '.ask'])
  const ask = (question) => agent('createAsk', { ...on, question, approval: true, shapes: ['db'], wait: 0 })
  for (const question of ['Drop Orders?', 'Drop it all?']) await ask(question)
  await expect(tab.locator('.ask')).toContainText('1 of 3')
  const approve = tab.getByRole('button', { name: 'Approve' })
  const shows = (question) => expect(tab.locator('.ask')).toContainText(question)
  await doubleClick(approve, () => shows('Drop Orders?'))
  expect(await asking).toMatchObject({ answer: 'approve' })
  await expect(approve).toBeEnabled()
  await approve.focus()
  await tab.keyboard.down('Enter')
  await shows('Drop it all?')
  await approve.focus()
  await tab.keyboard.down('Enter')
  await tab.keyboard.up('Enter')
  await tab.getByRole('button', { name: 'Dismiss the question' }).click()
  await expect(tab.locator('.ask')).toHaveCount(0)
  const { clock } = await board.draw({
    shapes: [{ id: 'cache', text: 'Redis' }],
    arrows: [{ from: 'cache', to: 'db' }],
  })
  await agent('sendMessage', { ...on, text: 'Added it', replyTo: message.id })
  await expect(messages.getByRole('listitem').last()).toContainText(/Put a <b>cache.*Added it/)
  await expect(messages).toContainText('Done')

  await show('History')
  await show(`Undo change ${clock}`)
  await expect
    .poll(() =>
      tab.evaluate(() =>
        window
          .editor!.getCurrentPageShapes()
          .map(({ id }) => id)
          .sort(),
      ),
    )
    .toEqual(['shape:api', 'shape:db'])
  expect((await agent('inbox', on)).messages).toMatchObject(
    ['answered a2', 'dismissed a3', 'undid'].map((words) => ({ text: expect.stringContaining(words) })),
  )
})

test("an agent's message shows as Markdown with nothing hidden, and a person's as it was typed", async ({
  baseURL,
  tab,
  board,
  agent,
}) => {
  const text = [
    '## Findings',
    'The **cache** is `cold`.\nSee [the log](https://example.com/log), not [this](javascript:alert(1)).',
    '- [x] Orders\n- Billing',
    '| Service | ms |\n| --- | --: |\n| api | 12 |',
    '```ts\nconst ttl = 60\n```',
    '<img src=x> <!-- aside --> ![chart](https://example.com/chart.png)',
    '[note]: https://example.com/note',
  ].join('\n\n')
  await agent('sendMessage', { board: board.id, to: 'people', text })
  await tab.getByRole('button', { name: 'Agents' }).click()
  const messages = tab.getByRole('log')
  await expect(messages.getByRole('heading')).toHaveText('Findings')
  await expect(messages.getByRole('checkbox', { name: 'Orders' })).toBeChecked()
  await expect(messages.getByRole('cell')).toHaveText(['api', '12'])
  await expect(messages.getByRole('link')).toHaveText([
    'the log',
    '[image: chart]',
    'https://example.com/note',
  ])
  await expect(messages).toContainText('<img src=x> <!-- aside -->')
  await expect(messages.locator('img')).toHaveCount(0)
  expect(await messages.innerText()).toContain('The cache is cold.\nSee the log')
  await expectAccessible(tab, ['.panel'])

  await tab.getByRole('textbox', { name: 'Message' }).fill('Is it ')
  await createClient(baseURL, { 'X-Agent-Name': 'Codex' })('scene', { board: board.id })
  await expect(tab.getByRole('list', { name: 'Agents' })).toContainText('Codex')
  await tab.keyboard.type('**__init__.py**?\n')
  await expect
    .poll(async () => (await agent('listMessages', { board: board.id })).messages[0].to)
    .toBe('Claude')
  await expect(messages).toContainText('Is it **__init__.py**?')
})

test('a person holds what they drag, and stops, fences and gives tasks from the panel', async ({
  tab,
  board,
  agent,
  baseURL,
}) => {
  const outcome = (id: string) =>
    board.draw({ shapes: [{ id, color: 'red', text: crypto.randomUUID().slice(0, 4) }] }).then(
      () => 'drawn',
      ({ code }) => code,
    )
  await board.draw(BOXES)
  const { x, y } = await pointAt(tab, 'api')
  await tab.mouse.down()
  await tab.mouse.move(x, y + 60, { steps: 3 })
  await expect.poll(() => outcome('api')).toBe('held')
  await tab.mouse.up()
  await expect.poll(() => outcome('api')).toBe('drawn')

  await tab.getByRole('button', { name: 'Agents' }).click()
  const panel = tab.getByRole('complementary')
  await doubleClick(panel.getByRole('button', { name: 'Stop Claude' }), () =>
    expect(panel).toContainText('Stopped by'),
  )
  expect(await outcome('db')).toBe('stopped')
  await panel.getByRole('button', { name: 'Resume Claude' }).click()
  await panel.getByRole('button', { name: 'More for Claude' }).click()
  await panel.getByRole('button', { name: 'Fence to 1 shape' }).click()
  await expect(tab.getByText("Claude's fence")).toBeVisible()
  await expect.poll(async () => [await outcome('api'), await outcome('db')]).toEqual(['drawn', 'fenced'])

  await panel.getByRole('button', { name: 'Tasks' }).click()
  await panel.getByLabel('New task').fill('Split it')
  await tab.keyboard.press('Enter')
  await expect(tab.getByText('To do: Split it')).toBeVisible()
  await expect(tab.locator('.tags span')).toHaveText(['To do: Split it', "Claude's fence", 'By Claude'])
  await agent('claimTask', { board: board.id })
  await expect(panel.getByRole('list', { name: 'Doing' })).toContainText('Split it')
  await panel.getByRole('button', { name: 'History' }).click()
  await panel.getByRole('button', { name: 'Timeline' }).click()
  await panel.getByLabel('Kind').selectOption('Tasks')
  await expect(panel.getByRole('listitem')).toHaveText([/Claude started t1/, /added t1/])

  await test.step('keys in the panel leave the selected shape alone', async () => {
    const place = () => tab.evaluate(() => window.editor!.getOnlySelectedShape()!.y)
    const before = await place()
    await allowClipboard(tab)
    const line = await panel.getByText('started t1').boundingBox()
    await drag(tab, { x: line.x + 1, y: line.y + 8 }, { x: line.width - 2, y: 0 })
    await tab.keyboard.press('ControlOrMeta+c')
    await expect.poll(() => tab.evaluate(() => navigator.clipboard.readText())).toContain('Claude started t1')
    await tab.keyboard.press('ArrowDown')
    await tab.keyboard.press('Tab')
    await expect(panel.locator('.chip:focus')).toBeVisible()
    expect(await place()).toBe(before)
  })

  await test.step('connected agents make a team with no model', async () => {
    await createClient(baseURL, { 'X-Agent-Name': 'Codex' })('scene', { board: board.id })
    await panel.getByRole('button', { name: 'Agents' }).click()
    await panel.getByRole('button', { name: 'Team' }).click()
    await expect(panel.getByRole('checkbox')).toHaveCount(2)
  })
})
