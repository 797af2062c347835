import { hashOf } from '../../protocol/uploads.ts'
import { expectAccessible } from './support/axe.ts'
import { drag, goOffline, middleOf, retype, selectOnArrival, shapeIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

const START = '# Plan\n\nOne\n\nTwo\n\n- [ ] Ship\n- [ ] Tell'

const sourceIn = (page) => page.getByLabel('Document source')
const linesIn = async (page) => (await sourceIn(page).locator('.cm-line').allTextContents()).join('\n')

/** Opens the card by a double-click, and goes to the end of a line by keys alone. */
async function typeAt(page, line: number) {
  const { x, y } = await shapeIn(page, 'plan').boundingBox()
  await page.mouse.dblclick(x + 200, y + 20)
  await expect(sourceIn(page)).toBeFocused()
  await page.keyboard.press('ControlOrMeta+Home')
  for (let i = 1; i < line; i++) await page.keyboard.press('ArrowDown')
  await page.keyboard.press('End')
}

test('two people and an agent write in one card, and each undoes only their own', async ({
  person,
  board,
  agent,
}) => {
  await board.draw({
    shapes: [
      { id: 'plan', type: 'markdown', title: 'Plan', text: START, x: 0, y: 0 },
      { id: 'file', type: 'code', text: 'let a', follows: 'src/a.ts', x: 600, y: 0, w: 400, h: 160 },
      { id: 'box', text: 'Box', x: 600, y: 240 },
    ],
  })
  const [ann, bob] = await Promise.all([0, 1].map(async () => open(await person(), board)))
  const card = (id = 'plan') => agent('getCard', { board: board.id, id })
  const text = async () => (await card()).text

  await test.step('typing on different lines merges, with carets and colours', async () => {
    await Promise.all([typeAt(ann, 3), typeAt(bob, 5)])
    await Promise.all([
      ann.keyboard.type(' apple apricot', { delay: 20 }),
      bob.keyboard.type(' banana berry', { delay: 20 }),
      board.draw({ shapes: [{ id: 'plan', edit: { old: '# Plan', new: '# The plan' } }] }),
    ])
    const merged = START.replace('One', 'One apple apricot')
      .replace('Two', 'Two banana berry')
      .replace('Plan', 'The plan')
    for (const read of [text, () => linesIn(ann), () => linesIn(bob)]) await expect.poll(read).toBe(merged)
    await expect(ann.locator('.cm-line:has(.card-caret)')).toHaveText('Two banana berry')
    await expect(sourceIn(ann).locator('[style*="--card-blue"]')).toHaveText('# The plan')
    await expectAccessible(ann, ['.card-editor'])
  })

  await test.step('titles merge', async () => {
    for (const [page, key] of [
      [ann, 'Home'],
      [bob, 'End'],
    ] as const)
      await page.getByLabel('Title', { exact: true }).press(key)
    await Promise.all([ann.keyboard.type('Our '), bob.keyboard.type(' v2')])
    await expect.poll(async () => (await card()).title).toBe('Our Plan v2')
    for (const page of [ann, bob]) await page.keyboard.press('Escape')
  })

  await test.step("undo takes back one's own words, and redo returns them", async () => {
    await ann.keyboard.press('ControlOrMeta+z')
    await expect
      .poll(card)
      .toMatchObject({ title: 'Plan v2', text: expect.stringContaining('One\n\nTwo banana berry') })
    await ann.keyboard.press('ControlOrMeta+Shift+z')
    await expect.poll(text).toContain('One apple apricot\n\nTwo banana berry')
  })

  await test.step("undoing a move keeps others' words and colours, even those from the middle of the drag", async () => {
    const { x, y } = await shapeIn(ann, 'plan').boundingBox()
    await drag(ann, { x: x + 200, y: y + 20 }, { x: 0, y: 40 })
    await typeAt(bob, 5)
    await bob.keyboard.type(' cherry')
    await bob.keyboard.press('Escape')
    await expect(shapeIn(ann, 'plan')).toContainText('cherry')
    await ann.keyboard.press('ControlOrMeta+z')
    await expect
      .poll(() => board.shape('plan'))
      .toMatchObject({ y: 0, text: expect.stringContaining('berry cherry') })

    const from = await middleOf(ann, 'box')
    await ann.mouse.move(from.x, from.y)
    await ann.mouse.down()
    await ann.mouse.move(from.x + 20, from.y, { steps: 2 })
    await bob.evaluate(
      () => void window.editor.updateShape({ id: 'shape:box', type: 'geo', props: { color: 'red' } }),
    )
    await ann.waitForFunction(() => window.editor.getShape('shape:box').props.color === 'red')
    await ann.mouse.move(from.x + 60, from.y, { steps: 2 })
    await ann.mouse.up()
    await expect.poll(async () => (await board.shape('box')).x).toBeGreaterThan(640)
    await ann.keyboard.press('ControlOrMeta+z')
    await expect.poll(() => board.shape('box')).toMatchObject({ x: 600, color: 'red' })
  })

  await test.step('redo outlasts the removal of what one has selected', async () => {
    await board.draw({ shapes: [{ id: 'spare', text: 'Spare', x: 600, y: 400 }] })
    await selectOnArrival(ann, 'spare')
    await bob.waitForFunction(() => window.editor.getShape('shape:spare'))
    await bob.evaluate(() => void window.editor.deleteShape('shape:spare'))
    await ann.waitForFunction(() => !window.editor.getShape('shape:spare'))
    await ann.keyboard.press('ControlOrMeta+Shift+z')
    await expect.poll(async () => (await board.shape('box')).x).toBeGreaterThan(640)
  })

  await test.step('ticks merge, though one was made offline', async () => {
    await goOffline(ann)
    await ann.getByRole('checkbox', { name: 'Ship' }).click()
    await bob.getByRole('checkbox', { name: 'Tell' }).click()
    await expect.poll(text).toContain('- [ ] Ship\n- [x] Tell')
    await ann.context().setOffline(false)
    await expect.poll(text).toContain('- [x] Ship\n- [x] Tell')
    await expect(ann.getByRole('checkbox', { name: 'Tell' })).toBeChecked()
  })

  await test.step('a new card takes keys at once, and keeps them through a delete, undo and redo', async () => {
    const texts = async () =>
      (await board.read()).shapes.flatMap(({ id, text }) => (id.startsWith('_') ? text : []))
    // The card is deleted before its record has the typing.
    const deleted = Promise.withResolvers()
    await ann.route('**/edits', (route) => deleted.promise.then(() => route.continue()), { times: 1 })
    await ann.getByRole('button', { name: 'Add a card' }).click()
    await ann.getByRole('button', { name: 'Document' }).click()
    await ann.keyboard.type('hello there')
    await expect(sourceIn(ann)).toBeFocused()
    await ann.keyboard.press('Escape')
    await expect(sourceIn(ann)).toBeHidden()
    for (const key of ['Delete', 'ControlOrMeta+z']) await ann.keyboard.press(key)
    deleted.resolve()
    await expect.poll(texts).toEqual([expect.stringContaining('hello there')])
    const [typed] = await texts()
    // The undo of the typing reaches the board after the undo of the card.
    const [sent, removed] = [Promise.withResolvers(), Promise.withResolvers()]
    await ann.route('**/edits', (route) => (sent.resolve(), removed.promise.then(() => route.continue())), {
      times: 1,
    })
    await ann.keyboard.press('ControlOrMeta+z')
    await sent.promise
    await ann.keyboard.press('ControlOrMeta+z')
    await expect.poll(texts).toEqual([])
    await ann.waitForFunction(() => window.tlsync.pendingPushRequests.length === 0)
    await Promise.all([ann.waitForResponse('**/edits'), removed.resolve()])
    for (let i = 0; i < 2; i++) await ann.keyboard.press('ControlOrMeta+Shift+z')
    await expect.poll(texts).toEqual([typed])
    await ann.keyboard.press('ControlOrMeta+Shift+z')
    await expect.poll(texts).toEqual([])
  })

  await test.step('a card that follows a file says why it is read-only, and can stop', async () => {
    const { x, y } = await middleOf(bob, 'file')
    await bob.mouse.dblclick(x, y)
    await expect(shapeIn(bob, 'file')).toContainText('Read-only: it follows src/a.ts')
    await expect(bob.getByLabel('Code source')).toHaveCount(0)
    await bob.getByRole('button', { name: 'Stop following' }).click()
    await retype(bob.getByLabel('Code source'), 'let b')
    await expect.poll(() => card('file')).toEqual(expect.objectContaining({ text: 'let b', options: {} }))
  })
})

test('typing in a long text that the board has since collected is still merged', async ({
  person,
  board,
  agent,
}) => {
  const long = `${START}\n\n${'A long line.\n'.repeat(700)}`
  await board.draw({ shapes: [{ id: 'plan', type: 'markdown', text: long, x: 0, y: 0, h: 400 }] })
  const page = await open(await person(), board)
  await page.route(
    '**/edits',
    (route) =>
      route.continue({
        postData: { ...route.request().postDataJSON(), base: { text: '', whole: '0'.repeat(32) } },
      }),
    { times: 1 },
  )
  const sentAgain = page.waitForResponse('**/uploads/files')
  await typeAt(page, 1)
  await page.keyboard.type(' B')
  expect(await (await sentAgain).json()).toEqual({ id: await hashOf(long) })
  await expect
    .poll(async () => (await agent('getCard', { board: board.id, id: 'plan' })).text)
    .toBe(long.replace('Plan', 'Plan B'))
})
