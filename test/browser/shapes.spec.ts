import { expectAccessible } from './support/axe.ts'
import { drag, middleOf, shapeIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

const arrowOf = async (board) => (await board.read()).arrows[0]
const handleOf = (page, id: string) =>
  page.evaluate((wanted) => {
    const arrow = window.editor.getOnlySelectedShape()
    const handle = window.editor.getShapeHandles(arrow).find((each) => each.id === wanted)
    return window.editor
      .pageToScreen(window.editor.getShapePageTransform(arrow).applyToPoint(handle))
      .toJson()
  }, id)
/** How far the end of an arrow is from the middle of an element, in screen pixels. */
async function missOf(page, arrow: string, element) {
  const { y, height } = await element.boundingBox()
  const end = await page.evaluate((id) => {
    const { editor } = window
    return editor.pageToScreen(
      editor.getShapePageTransform(id).applyToPoint(editor.getShapeGeometry(id).vertices.at(-1)),
    ).y
  }, `shape:${arrow}`)
  return Math.abs(end - y - height / 2)
}

test('a person adds an icon, edits a table and bends an arrow, and an agent reads it all', async ({
  person,
  board,
}) => {
  await board.draw({
    shapes: [
      { id: 'api', text: 'API', x: 0, y: 0 },
      { id: 'users', text: 'users', rows: ['id uuid PK', 'name text'], x: 560, y: 0 },
      { id: 'zone', type: 'frame', text: 'Zone', color: 'green', x: 0, y: 320, w: 300, h: 200 },
    ],
    arrows: [{ from: 'api', to: 'users' }],
  })
  const page = await person()
  const iconFiles = []
  page.on(
    'request',
    (request) =>
      request.url().includes('/icons') && request.url().endsWith('.json') && iconFiles.push(request.url()),
  )
  await open(page, board)
  await expect(shapeIn(page, 'users').locator('.shape-words').getByText('uuid')).toBeVisible()
  expect(iconFiles).toEqual([])

  await test.step('an icon and a second line, from the style panel', async () => {
    const { x, y } = await middleOf(page, 'api')
    await page.mouse.click(x, y)
    await page.getByLabel('Form').selectOption('cylinder')
    await page.getByLabel('Second line').pressSequentially('Go 1.24')
    await page.getByRole('button', { name: 'Icon…' }).click()
    await page.getByLabel('Search icons').fill('postgres')
    await expect(page.getByRole('button', { name: 'postgresql', exact: true })).toBeVisible()
    await expectAccessible(page, ['.shape-picker'])
    await page.keyboard.press('Enter')
    await expect(shapeIn(page, 'api').locator('image')).toBeVisible()
    await expect
      .poll(() => board.shape('api'))
      .toMatchObject({ type: 'cylinder', text: 'API', sub: 'Go 1.24', icon: 'logos/postgresql' })
    await expectAccessible(page, ['.shape-controls'])
  })

  await test.step('an end goes on a row, and stays there as rows are typed above it', async () => {
    await page.evaluate(() => void window.editor.select('shape:api>users'))
    await page.getByLabel('End row').selectOption('name')
    await page.getByRole('combobox', { name: 'End', exact: true }).selectOption('zero-many')
    const { x, y } = await shapeIn(page, 'users').boundingBox()
    await page.mouse.dblclick(x + 70, y + 20)
    await expect(page.locator('.tiptap')).toBeFocused()
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.type('users\nemail text UK\nid uuid PK\nname text')
    await page.keyboard.press('Escape')
    await expect
      .poll(async () => (await board.shape('users')).rows)
      .toEqual(['email text UK', 'id uuid PK', 'name text'])
    expect(await arrowOf(board)).toMatchObject({ toAt: 'name', head: 'zero-many' })
    expect(
      await missOf(page, 'api>users', shapeIn(page, 'users').locator('.shape-words').getByText('name')),
    ).toBeLessThan(3)
  })

  await test.step('a bend is added by a drag, and reset', async () => {
    await page.evaluate(() => void window.editor.select('shape:api>users'))
    await drag(page, await handleOf(page, 'leg 0'), { x: 0, y: 120 })
    await expect.poll(async () => (await arrowOf(board)).via?.length).toBeGreaterThan(0)
    await page.getByRole('button', { name: 'Reset bends' }).click()
    await expect.poll(async () => (await arrowOf(board)).via).toBeUndefined()
  })

  await test.step('a shape dragged into a frame takes its colour, and undo gives its own back', async () => {
    const [from, to] = [await middleOf(page, 'api'), await middleOf(page, 'zone')]
    await drag(page, from, { x: to.x - from.x, y: to.y - from.y })
    await expect.poll(() => board.shape('api')).toMatchObject({ in: 'zone', color: 'green' })
    await page.keyboard.press('ControlOrMeta+z')
    await expect.poll(() => board.shape('api')).toMatchObject({ color: 'black', y: 0 })
  })

  await test.step('a form from the toolbar takes typing at once', async () => {
    await page.getByRole('button', { name: 'Add a shape or an icon' }).click()
    await page.getByRole('button', { name: 'Queue' }).click()
    await expect(page.locator('.tiptap')).toBeFocused()
    await page.keyboard.type('Jobs')
    await expect
      .poll(async () => (await board.read()).shapes)
      .toContainEqual(expect.objectContaining({ type: 'queue', text: 'Jobs' }))
  })

  await test.step("an arrow keeps to a diff's line when a comment opens above it", async () => {
    const text = '--- a/a.ts\n+++ b/a.ts\n@@ -1 +1,2 @@\n first\n+second\n'
    await board.draw({
      shapes: [{ id: 'diff', type: 'diff', text, x: 400, y: 300, h: 320 }],
      arrows: [{ from: 'zone', to: 'diff', toAt: 2 }],
    })
    await page.keyboard.press('Escape')
    await page.getByTitle('Comment on line 1').click()
    await expect(page.getByLabel('Comment', { exact: true })).toBeVisible()
    await expect
      .poll(() => missOf(page, 'zone>diff', shapeIn(page, 'diff').getByText('second')))
      .toBeLessThan(3)
  })
})

test('typing changes only the part of a label that was double-clicked, and as it was typed', async ({
  person,
  board,
}) => {
  const leaves = ['a', 'b', 'c']
  await board.draw({
    shapes: [
      { id: 'users', text: 'users', sub: 'accounts', rows: ['id uuid PK', '---', 'age int'], x: 0, y: 0 },
      { id: 'db', text: 'Orders', sub: 'Postgres', x: 0, y: 240 },
      { id: 'hub', text: 'Hub', x: 300, y: 120 },
      ...leaves.map((id, i) => ({ id, text: id, x: 720, y: 120 * i })),
    ],
    arrows: leaves.map((to) => ({ from: 'hub', to, text: 'calls' })),
  })
  const page = await person()
  await open(page, board)
  async function retype(element, text: string) {
    const { x, y, width, height } = await element.boundingBox()
    await page.mouse.dblclick(x + width / 2, y + height / 2)
    await expect(page.locator('.tiptap')).toBeFocused()
    await page.waitForFunction(() => window.editor.getRichTextEditor())
    await page.keyboard.type(text)
    await page.keyboard.press('Escape')
    await page.keyboard.press('Escape')
  }

  await retype(shapeIn(page, 'users').locator('.shape-words').getByText('age'), '- due: Date\n__init__(self)')
  await expect
    .poll(() => board.shape('users'))
    .toMatchObject({
      text: 'users',
      sub: 'accounts',
      rows: ['id uuid PK', '---', '- due: Date', '__init__(self)'],
    })

  await retype(shapeIn(page, 'db').getByText('Orders'), 'Sales\nand returns')
  await retype(shapeIn(page, 'db').getByText('Postgres'), 'MySQL')
  await expect.poll(() => board.shape('db')).toMatchObject({ text: 'Sales\nand returns', sub: 'MySQL' })

  // One key, since tldraw moves the caret to the end of an arrow's label a moment after it opens.
  await retype(page.locator('.tl-shape').getByText('calls'), 'Z')
  await expect
    .poll(async () => [...new Set((await board.read()).arrows.map(({ text }) => text))])
    .toEqual([expect.stringContaining('Z')])

  await test.step('an edge that the rows refuse leaves the table where it is', async () => {
    const before = await board.shape('users')
    const { x, y, width } = await shapeIn(page, 'users').boundingBox()
    await page.evaluate(() => void window.editor.select('shape:users'))
    await drag(page, { x: x + width / 2, y }, { x: 0, y: 60 })
    expect(await page.evaluate(() => window.editor.getShape('shape:users').y)).toBeCloseTo(before.y)
  })
})
