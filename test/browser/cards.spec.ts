import { appPage } from '../../cards/html/app-page.ts'
import { MAGENTA, pictureOf } from '../support/images.ts'
import { pdfOf, sample, samples } from '../support/cards.ts'
import { expectAccessible } from './support/axe.ts'
import { drag, drop, pageIn, paste, retype, shapeIn, toastIn } from './support/canvas.ts'
import { copySelection } from './support/clipboard.ts'
import { expect, open, test } from './support/fixtures.ts'
import { watchWrites } from './support/presses.ts'
import { needsChromium } from './support/firefox.ts'

const show = (tab, id) =>
  tab.evaluate((shape) => {
    const { x, y } = window.editor.getShapePageBounds(shape)
    window.editor.selectNone().setCamera({ x: 300 - x, y: 120 - y, z: 1 })
  }, `shape:${id}`)
const select = async (tab, id) => {
  await show(tab, id)
  await tab.mouse.click(420, 140)
}
const action = (tab, name) => tab.getByRole('toolbar', { name: 'Card' }).getByRole('button', { name })

test('a person reads, ticks, edits, comments and submits, and the agent hears', async ({
  board,
  person,
  agent,
}) => {
  const markup =
    '<img src=x onerror="window.hacked=1"> [a](javascript:window.hacked=1)<script>window.hacked=1</script>'
  const long = `- [ ] First\n${'\nA paragraph.\n'.repeat(900)}`
  await board.draw({
    shapes: [
      ...samples(['markdown', 'code', 'diff', 'status', 'tasks', 'panel']),
      { id: 'long', type: 'markdown', text: long, x: 0, y: 1500, h: 200 },
      ...['markdown', 'code', 'table', 'status'].map((type, i) => ({
        id: `m-${type}`,
        type,
        title: markup,
        text: markup.replaceAll('"', "'"),
        x: 0,
        y: 2000 + 160 * i,
      })),
    ],
  })
  const tab = await open(await person(), board)
  const card = (id) => agent('getCard', { board: board.id, id })
  const inbox = async () => (await agent('inbox', { board: board.id, wait: 20 })).messages

  await test.step("each card's content is as tall as the server made the card", async () => {
    for (const id of ['markdown', 'code', 'diff', 'status', 'panel']) {
      await show(tab, id)
      const slack = () =>
        shapeIn(tab, id)
          .locator('.card-body')
          .evaluate((body) => body.clientHeight - body.firstElementChild.offsetHeight)
      await expect.poll(slack, id).toBe(0)
    }
  })

  await test.step('a tick is an edit that can be undone, in a long text too', async () => {
    await show(tab, 'markdown')
    await tab.getByRole('checkbox', { name: 'Consumer' }).click()
    await expect.poll(async () => (await card('markdown')).summary).toContain('2 of 2 tasks')
    await tab.keyboard.press('ControlOrMeta+z')
    await expect.poll(async () => (await card('markdown')).text).toBe(sample('markdown').text)
    await show(tab, 'long')
    await tab.getByRole('checkbox', { name: 'First' }).click()
    await expect.poll(async () => (await card('long')).text).toBe(long.replace('[ ]', '[x]'))
  })

  await test.step('an edit in place keeps agents from replacing the text, and an append then shows', async () => {
    await show(tab, 'markdown')
    await tab.mouse.dblclick(420, 140)
    await retype(tab.getByLabel('Document source'), '# Mine')
    await tab.keyboard.type(' and typed')
    const write = (change) =>
      board.draw({ shapes: [{ id: 'markdown', ...change }] }).then(
        () => 'drawn',
        ({ code }) => code,
      )
    await expect.poll(async () => (await card('markdown')).text).toBe('# Mine and typed')
    expect(await write({ text: 'Replaced' })).toBe('held')
    await tab.keyboard.press('Escape')
    await expect.poll(async () => (await board.shape('markdown')).h).toBe(40 + 32 + 34)
    expect(await write({ append: '\n\nFrom the agent' })).toBe('drawn')
    await expect(shapeIn(tab, 'markdown')).toContainText('From the agent')
  })

  await test.step('a comment on a line is steering, and the answer shows under it', async () => {
    await select(tab, 'diff')
    const height = async () => (await board.shape('diff')).h
    const bare = await height()
    await shapeIn(tab, 'diff').getByTitle('Comment on line 2').last().click()
    await tab.keyboard.type('How often?\n')
    await expect.poll(height).toBeGreaterThan(bare)
    const [{ id, text }] = await inbox()
    expect(text).toBe('Comment on "pay.ts" line 2 "retry(post, order)": How often?')
    await expect(shapeIn(tab, 'diff')).toContainText('How often?')
    await agent('sendMessage', { board: board.id, replyTo: id, text: 'Three times' })
    await expect(shapeIn(tab, 'diff')).toContainText(/How often\?.*Three times/)
    await tab.keyboard.press('Escape')
  })

  await test.step("what is typed in a panel is the viewer's own until it is submitted", async () => {
    await show(tab, 'panel')
    const { clock } = await board.read()
    await tab.getByRole('button', { name: 'Deploy' }).click()
    await tab.getByLabel('Version').fill('1.2')
    await tab.getByLabel('Page me').check()
    // The diff may still be growing to fit its answer.
    const { changes } = await agent('changes', { board: board.id, since: clock })
    expect(changes.flatMap(({ updated }) => updated)).not.toContain('panel')
    const { children } = sample('panel').spec
    await board.draw({
      shapes: [
        {
          id: 'panel',
          spec: { type: 'Stack', children: [{ type: 'Text', props: { text: markup } }, ...children] },
        },
      ],
    })
    await expect(shapeIn(tab, 'panel')).toContainText(markup)
    // Two separate presses, of which the second comes while the first is held up.
    const held = Promise.withResolvers()
    await tab.route('**/api/session', (route) => held.promise.then(() => route.continue()))
    const submissions = watchWrites(tab, /submissions$/)
    await tab.getByRole('button', { name: 'Deploy' }).click()
    await tab.getByRole('button', { name: 'Deploy' }).click()
    held.resolve()
    await expect(shapeIn(tab, 'panel')).toContainText('Sent to the agent')
    await tab.unrouteAll({ behavior: 'wait' })
    expect(submissions()).toBe(1)
    expect((await inbox()).map(({ text }) => text)).toEqual([
      'Submitted the panel "panel" with "Deploy": {"version":"1.2","page":true}',
    ])
  })

  await test.step('the task board is live, and a pen draws over a control', async () => {
    await select(tab, 'tasks')
    await agent('createTask', { board: board.id, title: markup })
    await tab.getByLabel('Status of t1').selectOption('done')
    await expect(shapeIn(tab, 'tasks')).toContainText('Done  1')
    await show(tab, 'panel')
    await tab.getByTestId('tools.draw').click()
    const { x, y } = await tab.getByRole('button', { name: 'Deploy' }).boundingBox()
    await drag(tab, { x: x + 20, y: y + 20 }, { x: 80, y: 4 })
    await expect.poll(async () => (await board.read()).shapes.map(({ type }) => type)).toContain('pen')
    await tab.getByTestId('tools.select').click()
  })

  await test.step('markup is text', async () => {
    await show(tab, 'm-markdown')
    for (const type of ['markdown', 'code', 'table', 'status'])
      await expect(shapeIn(tab, `m-${type}`).locator('.card-body')).toContainText('<script>')
    await expect(tab.locator('.card :is(img, script, a)')).toHaveCount(0)
    expect(await tab.evaluate(() => window.hacked)).toBeUndefined()
  })

  await test.step('a card that throws says so, and recovers', async () => {
    await select(tab, 'diff')
    await action(tab, 'Edit').click()
    await retype(tab.getByLabel('Diff source'), 'Not a diff')
    await tab.getByRole('button', { name: 'Done' }).click()
    await expect(shapeIn(tab, 'diff').getByRole('alert')).toContainText('line 1: no hunk')
    await tab.keyboard.press('ControlOrMeta+z')
    await expect(shapeIn(tab, 'diff')).toContainText('retry(post')
    await expectAccessible(tab, ['.card[data-active]', '.card-toolbar'])
  })
})

test('cards come by the toolbar, a drop and a paste, and from another board', async ({
  tab,
  board,
  agent,
}) => {
  const scripts = () =>
    tab.evaluate(
      () => performance.getEntriesByType('resource').filter(({ name }) => /card|view/.test(name)).length,
    )
  const cards = async () => (await board.read()).shapes.map(({ type, title }) => `${type} ${title}`.trim())
  const clear = () =>
    tab.evaluate(() => void window.editor.deleteShapes([...window.editor.getCurrentPageShapeIds()]))
  expect(await scripts()).toBe(0)

  await tab.getByRole('button', { name: 'Add a card' }).click()
  await tab.getByRole('button', { name: 'Code' }).click()
  // Before the editor has loaded.
  await tab.keyboard.type('let a')
  await expect(tab.getByLabel('Code source')).toBeFocused()
  await tab.keyboard.press('Escape')
  await expect.poll(async () => (await board.read()).shapes).toMatchObject([{ type: 'code', text: 'let a' }])
  await clear()

  await drop(tab, { 'notes.md': '# Notes', 'bad.diff': 'Words', 'spec.pdf': String(pdfOf('Refunds')) })
  await expect(toastIn(tab).filter({ hasText: 'bad.diff was not added' })).toContainText('line 1')
  await expect.poll(cards).toEqual(['markdown notes.md', 'file spec.pdf'])
  await expect(tab.getByRole('img', { name: 'Page 1' })).toBeVisible()
  const pdf = (await board.read()).shapes[1].id
  await expect
    .poll(async () => (await agent('getCardState', { board: board.id, id: pdf })).captured)
    .toBeDefined()
  const picture = pictureOf(
    await (await agent('export', { board: board.id, ids: [pdf], scale: 0.5 })).bytes(),
  )
  expect(picture.at(150, 160).map((value) => 255 * Math.round(value / 255))).toEqual(MAGENTA)
  await tab.keyboard.press('ControlOrMeta+z')
  await expect.poll(cards).toEqual([])

  const long = `# Long\n${'\nA paragraph.\n'.repeat(900)}`
  await paste(tab, { 'text/plain': long })
  await expect.poll(cards).toEqual(['markdown'])
  expect(
    await tab.evaluate(
      async () => (await window.editor.getSvgString([...window.editor.getCurrentPageShapeIds()])).svg,
    ),
  ).toContain('paragraph')
  await copySelection(tab)
  const other = await agent('createBoard', {})
  await open(tab, other)
  await tab.keyboard.press('ControlOrMeta+v')
  await expect
    .poll(() => agent('getCard', { board: other.id, id: '_1' }).then(({ text }) => text, String))
    .toBe(long)
})

test('a page is sandboxed, grows, is captured, sends once it is allowed, and stops off screen', async ({
  board,
  person,
  agent,
  baseURL,
}) => {
  const text = `<body style="margin:0;background:#f0f"><div style="height:520px">
    <button onclick="drawroom.ask('Reset?', ['Yes', 'No']).then((answer) => (this.textContent = answer))">Ask</button>
    <button onclick="drawroom.message('Clicked')">Tell</button></div>`
  const app = `<body><script>
    onmessage = ({ data }) => data.result && document.body.append(data.result.hostContext.theme)
    parent.postMessage({ id: 1, method: 'ui/initialize' })</script>`
  await board.draw({
    shapes: [
      { id: 'page', type: 'html', text, x: 0, y: 0 },
      {
        id: 'endless',
        type: 'html',
        text: '<body style="min-height:100vh;padding:40px">',
        x: 760,
        y: 0,
        w: 100,
      },
      {
        id: 'app',
        type: 'html',
        text: appPage(app, {}, { arguments: {}, result: {} }),
        x: 900,
        y: 0,
        w: 100,
      },
    ],
  })
  const tab = await open(await person({ expected: /Content Security Policy/, colorScheme: 'dark' }), board)
  // It stands on white, whatever the board's theme.
  await expect(pageIn(shapeIn(tab, 'app')).locator('body')).toHaveText('light')
  const frame = pageIn(shapeIn(tab, 'page'))
  await expect.poll(async () => (await board.shape('page')).h).toBe(560)
  const pictured = async () =>
    pictureOf(await (await agent('export', { board: board.id, ids: ['page'], scale: 0.25 })).bytes()).count(
      MAGENTA,
    )
  await expect.poll(pictured).toBeGreaterThan(20_000)
  expect((await board.shape('endless')).h).toBe(480)

  const reach = (body) =>
    body.evaluate(async (_, api) => {
      const tries = {
        parent: () => parent.document.title,
        cookie: () => document.cookie,
        storage: () => indexedDB.open('x'),
        api: () => fetch(api, { mode: 'no-cors', credentials: 'include' }),
        window: () => window.open(api).closed,
        top: () => top.location.replace(api),
      }
      const reached = []
      for (const [name, attempt] of Object.entries(tries))
        await Promise.try(attempt).then(
          () => reached.push(name),
          () => {},
        )
      return [origin, ...reached]
    }, `${baseURL}/api/boards`)
  expect(await reach(frame.locator('body'))).toEqual(['null'])

  await select(tab, 'page')
  needsChromium('click in a frame within a frame')
  await frame.getByRole('button', { name: 'Tell' }).click()
  await expect(shapeIn(tab, 'page').getByRole('alert')).toContainText('Clicked')
  expect((await agent('listMessages', { board: board.id })).messages).toEqual([])
  await frame.getByRole('button', { name: 'Ask' }).click({ trial: true })
  const permissions = watchWrites(tab, /permission$/)
  await tab.getByRole('button', { name: 'Allow', exact: true }).dblclick()
  expect((await agent('inbox', { board: board.id, wait: 20 })).messages).toMatchObject([
    { from: 'card:page', text: 'Clicked' },
  ])
  expect(permissions()).toBe(1)
  await frame.getByRole('button', { name: 'Ask' }).click()
  await tab.getByRole('button', { name: 'Yes', exact: true }).click()
  await expect(frame.getByRole('button', { name: 'Yes' })).toBeVisible()

  await action(tab, 'Full page').click()
  const full = pageIn(tab.getByRole('dialog'))
  await expect(full.getByRole('button', { name: 'Ask' })).toBeVisible()
  expect(await reach(full.locator('body'))).toEqual(['null'])
  await tab.getByRole('button', { name: 'Close' }).click()
  await expect(action(tab, 'Full page')).toBeVisible()
  await expect(frame.getByRole('button', { name: 'Ask' })).toBeVisible()

  await tab.evaluate(() => void window.editor.select('shape:page').setCamera({ x: 5000, y: 0, z: 1 }))
  await expect(tab.locator('iframe')).toHaveCount(0)
})
