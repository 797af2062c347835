import { addBox, cameraOf, drag, drawRectangle, middleOf, nameOf, rename, shapeIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

const cursorsIn = (page) =>
  page.evaluate(() =>
    Object.fromEntries(
      window.editor.getCollaboratorsOnCurrentPage().map(({ userName, cursor }) => [userName, cursor]),
    ),
  )

test("two people see each other's edits, names and cursors, and the agent's", async ({
  tab: ada,
  person,
  board,
  agent,
}) => {
  const bob = await open(await person(), board)
  expect(await nameOf(ada)).toMatch(/^\w+ \w+$/)
  await rename(ada, 'Ada')
  await rename(bob, 'Bob')

  await drawRectangle(ada, { x: 150, y: 200 })
  await expect(bob.locator('.tl-shape')).toHaveCount(1)
  await drawRectangle(bob, { x: 150, y: 400 })
  await expect(ada.locator('.tl-shape')).toHaveCount(2)
  expect((await board.read()).shapes.map(({ by }) => by).toSorted()).toEqual(['Ada', 'Bob'])

  await ada.mouse.move(500, 300)
  const pointer = await ada.evaluate(() => window.editor.screenToPage({ x: 500, y: 300 }).toJson())
  await expect.poll(() => cursorsIn(bob)).toMatchObject({ Ada: { x: pointer.x, y: pointer.y } })
  await expect(bob.locator('.tl-nametag').filter({ hasText: 'Ada' })).toBeAttached()
  await expect.poll(() => cursorsIn(ada)).toHaveProperty('Bob')

  await board.draw({ shapes: [{ id: 'cart', text: 'Cart', x: 500, y: 100 }] })
  for (const page of [ada, bob]) {
    await expect(shapeIn(page, 'cart')).toContainText('Cart')
    await expect(page.locator('.tl-nametag').filter({ hasText: 'Claude' })).toBeAttached()
  }

  await test.step("after a person's edit, the agent's rename leaves one label in every tab, read and picture", async () => {
    await drawRectangle(ada, { x: 350, y: 400 })
    await expect(bob.locator('.tl-shape')).toHaveCount(4)
    await board.draw({ shapes: [{ id: 'cart', text: 'Orders' }] })

    for (const page of [ada, bob]) await expect(page.locator('.tl-shapes')).toHaveText('Orders')
    const { text: scene } = await agent('scene', { board: board.id })
    const svg = await (await agent('export', { board: board.id, format: 'svg' })).text()
    for (const text of [scene, svg]) expect(text.match(/Cart|Orders/g)).toEqual(['Orders'])
  })
})

test('a new name goes on later edits, and costs neither the camera nor an unsent edit', async ({
  tab,
  board,
}) => {
  await tab.evaluate(() => void window.editor.setCamera({ x: 300, y: 200, z: 2 }))
  await addBox(tab, 'before')
  await rename(tab, 'Grace')
  await addBox(tab, 'after')
  await expect.poll(() => board.shape('after')).toMatchObject({ by: 'Grace' })
  expect(await board.shape('before')).toBeDefined()
  expect(await cameraOf(tab)).toMatchObject({ x: 300, y: 200, z: 2 })

  await rename(tab, '  ')
  await addBox(tab, 'unnamed')
  await expect.poll(async () => (await board.shape('unnamed'))?.by).toMatch(/^\w+ \w+$/)
})

test('an arrow stays attached when its shape is moved by the agent and by mouse, and lets go when it is deleted', async ({
  tab,
  board,
}) => {
  await board.draw({
    shapes: [
      { id: 'a', text: 'A', x: 0, y: 0 },
      { id: 'b', text: 'B', x: 400, y: 0 },
    ],
    arrows: [{ id: 'link', from: 'a', to: 'b' }],
  })
  await board.draw({ shapes: [{ id: 'b', x: 500, y: 100 }] })
  await tab.waitForFunction(() => window.editor.getShape('shape:b')?.x === 500)
  await drag(tab, await middleOf(tab, 'b'), { x: 100, y: 150 })
  await expect.poll(() => board.shape('b')).toMatchObject({ x: 600, y: 250, by: await nameOf(tab) })
  expect((await board.read()).arrows).toMatchObject([{ from: 'a', to: 'b' }])

  await tab.keyboard.press('Delete')
  await expect.poll(() => board.shape('b')).toBeUndefined()
  await open(tab, board)
  const bound = await tab.evaluate(() =>
    window.editor.store.query
      .records('binding')
      .get()
      .map(({ toId }) => toId),
  )
  expect(bound).toEqual(['shape:a'])
})
