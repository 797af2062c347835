import { readFileSync } from 'node:fs'
import { fromRoot } from '../../scripts/paths.ts'
import { drop, paste, toastIn, transferOf } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

const FLOW = 'flowchart LR\n  cart[Cart] --> pay[Pay]'

const textsOn = async (board) => (await board.read()).shapes.map(({ text }) => text).toSorted()

/** The labels of what is selected, once all of it is in view. */
const shownIn = (page) =>
  page.evaluate(() => {
    const { editor } = window
    const bounds = editor.getSelectionPageBounds()
    if (!bounds || !editor.getViewportPageBounds().contains(bounds)) return undefined
    return editor
      .getSelectedShapes()
      .map((shape) => editor.getShapeUtil(shape).getText(shape))
      .filter(Boolean)
      .toSorted()
  })

const FORMS = {
  'as it is': { 'text/plain': FLOW },
  'in a fence': { 'text/plain': `\`\`\`mermaid\r\n${FLOW}\r\n\`\`\`\r\n` },
  'after a comment': { 'text/plain': `%% Checkout\n${FLOW}` },
  'on one line': { 'text/plain': 'graph LR; cart[Cart] --> pay[Pay]' },
  'from a code editor': {
    'text/plain': FLOW,
    'text/html': '<div><div>flowchart LR</div><div>cart[Cart] --&gt; pay[Pay]</div></div>',
  },
}

test('Mermaid is drawn, shown and selected, in whatever form it is pasted', async ({ tab, board }) => {
  for (const [i, [form, data]] of Object.entries(FORMS).entries()) {
    await tab.evaluate(() => void window.editor.selectNone())
    await paste(tab, data)
    await expect.poll(() => shownIn(tab), form).toEqual(['Cart', 'Pay'])
    expect((await board.read()).arrows.at(-1), form).toMatchObject({
      from: `d${i + 1}.cart`,
      to: `d${i + 1}.pay`,
    })
    await expect(toastIn(tab)).toHaveCount(0)
  }
})

test('prose that starts like Mermaid is only text, and broken Mermaid is text with the error', async ({
  tab,
  board,
}) => {
  const [prose, broken] = ['graph theory\nis on Tuesday', 'flowchart LR\na --> b\nb --> c[Pay (card)]']
  await paste(tab, { 'text/plain': prose })
  await expect.poll(() => textsOn(board)).toEqual([prose])
  await expect(toastIn(tab)).toHaveCount(0)
  await paste(tab, { 'text/plain': broken })
  await expect(toastIn(tab).filter({ hasText: 'Pasted as text' })).toContainText('Syntax error on line 3')
  await expect.poll(() => textsOn(board)).toEqual([broken, prose])
})

test('dropped drawings land side by side at the pointer, and Ctrl+Z removes exactly them', async ({
  tab,
  board,
}) => {
  await tab.evaluate(
    () => void window.editor.createShape({ type: 'frame', x: 3000, props: { name: 'Mine' } }),
  )
  const point = await tab.evaluate(() => ({ ...window.editor.screenToPage({ x: 400, y: 300 }) }))
  await drop(tab, {
    'shop.drawio': readFileSync(fromRoot('test/fixtures/imports/shop.drawio'), 'utf8'),
    'flow.mmd': FLOW,
  })
  await expect.poll(() => shownIn(tab)).toContain('Pay')
  const placed = async () =>
    Object.fromEntries((await board.read()).shapes.map((shape) => [shape.text, shape]))
  await expect
    .poll(async () => {
      const { Data, Cart } = await placed()
      return Cart.x - Data.x - Data.w
    })
    .toBe(80)
  const { API, Data } = await placed()
  expect(Math.abs((API.x + Data.x + Data.w) / 2 - point.x)).toBeLessThan(2)

  await tab.keyboard.press('ControlOrMeta+z')
  await expect.poll(() => textsOn(board)).toEqual(['Mine'])
  await tab.keyboard.press('ControlOrMeta+Shift+z')
  await expect
    .poll(async () => (await board.read()).arrows.filter(({ from, to }) => from && to))
    .toHaveLength(2)

  await test.step("Excalidraw's clipboard is pasted, and a schema's card draws it", async () => {
    const elements = [{ id: 'a', type: 'text', text: 'Sketch', width: 60, height: 25 }]
    await paste(tab, { 'text/plain': JSON.stringify({ type: 'excalidraw/clipboard', elements, files: {} }) })
    await expect.poll(() => shownIn(tab)).toEqual(['Sketch'])
    await drop(tab, { 'a.sql': 'CREATE TABLE carts (id int);' })
    await tab.getByRole('button', { name: 'Draw it' }).click()
    await expect.poll(() => textsOn(board)).toContain('carts')
  })
})

test('a dropped .tldr keeps its unnamed shapes, and progress shows meanwhile', async ({
  tab,
  board,
  agent,
}) => {
  await board.draw({ shapes: [{ id: 'wall', text: 'Wall', x: 0, y: 0, w: 4000, h: 300 }] })
  const { id: other } = await agent('createBoard', {})
  const code = `editor.createShape({ type: 'note', id: 'shape:V1StGXR8_Z5jdHi6B-myT', props: { richText: toRichText('Idea') } })`
  await agent('exec', { board: other, code })
  const file = await (await agent('export', { board: other, format: 'tldr' })).text()

  const held = Promise.withResolvers()
  await tab.route('**/import?*', (route) => held.promise.then(() => route.continue()))
  await drop(tab, { 'ideas.tldr': file })
  await expect(toastIn(tab)).toContainText('Importing ideas.tldr…')
  held.resolve()
  await expect.poll(() => shownIn(tab)).toEqual(['Idea'])
  await expect(toastIn(tab)).toHaveCount(0)
  expect(await textsOn(board)).toEqual(['Idea', 'Wall'])

  await test.step('each dropped file that is refused or changed says so', async () => {
    await drop(tab, { 'cut.tldr': '{"records": [', 'store.mmd': 'flowchart TD\n db[[Orders]]' })
    await expect(toastIn(tab).filter({ hasText: 'cut.tldr was not imported' })).toContainText('cut short')
    await expect(toastIn(tab).filter({ hasText: 'store.mmd was imported' })).toContainText('no subroutine')
    expect(await textsOn(board)).toEqual(['Idea', 'Orders', 'Wall'])
  })
})

test('a pasted Markdown file is a card that can draw its diagrams, on the page that is open', async ({
  tab,
  board,
}) => {
  await tab.evaluate(() => void window.editor.createPage({ id: 'page:two' }).setCurrentPage('page:two'))
  const files = { 'README.md': `# Shop\n\n\`\`\`mermaid\n${FLOW}\n\`\`\`\n` }
  await tab.evaluate(
    (clipboardData) =>
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true })),
    await transferOf(tab, files),
  )
  await tab.getByRole('button', { name: 'Draw its diagrams' }).click()
  await expect.poll(() => shownIn(tab)).toEqual(['Cart', 'Pay'])
  expect(await tab.evaluate(() => window.editor.getCurrentPageId())).toBe('page:two')
  expect(await textsOn(board)).toEqual([files['README.md'], 'Cart', 'Pay'])
})

test("a diagram's frame has a heading only if the diagram has a title", async ({ tab, board }) => {
  await board.draw({ diagram: 'bare', mermaid: 'sequenceDiagram\nA->>B: Hi' })
  await board.draw({ diagram: 'named', mermaid: 'sequenceDiagram\ntitle Login\nA->>B: Hi' })
  await open(tab, board)
  const headings = tab.locator('.tl-frame-heading')
  await expect(headings).toHaveCount(2)
  await expect(headings.filter({ visible: true })).toHaveText([/Login/])
})

test('the menu imports a file and exports Mermaid', async ({ tab }) => {
  const choose = async (name, event, submenu?) => {
    await tab.getByTestId('main-menu.button').click()
    if (submenu) await tab.getByRole('menuitem', { name: submenu, exact: true }).click()
    return (await Promise.all([tab.waitForEvent(event), tab.getByRole('menuitem', { name }).click()]))[0]
  }
  const chooser = await choose('Import file…', 'filechooser')
  await chooser.setFiles({ name: 'shop.mmd', mimeType: 'text/plain', buffer: Buffer.from(FLOW) })
  await expect.poll(() => shownIn(tab)).toEqual(['Cart', 'Pay'])

  const file = await choose('Page as Mermaid', 'download', 'Export')
  expect(file.suggestedFilename()).toBe('Checkout.mmd')
  expect(readFileSync(await file.path(), 'utf8')).toContain('cart --> pay')
})
