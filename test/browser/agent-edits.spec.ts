import {
  addBox,
  cameraOf,
  drawRectangle,
  expectNoCrash,
  nameOf,
  referenceJob,
  shapeIn,
} from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

test("an agent's edits leave the camera, the selection and the undo stack alone, and the tab sends nothing back", async ({
  tab,
  board,
}) => {
  await drawRectangle(tab, { x: 100, y: 450 })
  await expect.poll(async () => (await board.read()).shapes).toHaveLength(1)
  const stateOf = () =>
    tab.evaluate(() => ({
      camera: window.editor.getCamera(),
      selection: window.editor.getSelectedShapeIds(),
      undos: window.editor.history.getNumUndos(),
    }))
  const before = await stateOf()
  expect(before.selection).toHaveLength(1)

  await board.draw(referenceJob('draw'))
  await expect(shapeIn(tab, 'auth')).toContainText('Auth Service')
  await board.draw(referenceJob('revise'))
  await expect(shapeIn(tab, 'auth')).toContainText('Identity Service')
  expect(await stateOf()).toEqual(before)

  // Pushes keep their order, so once this undo has arrived, so has anything that the tab sent back.
  await tab.keyboard.press('ControlOrMeta+z')
  const person = await nameOf(tab)
  await expect
    .poll(async () => (await board.read()).shapes.filter(({ madeBy }) => madeBy === person))
    .toEqual([])
  const { shapes, arrows } = await board.read()
  expect([...shapes, ...arrows].map(({ by }) => by)).toEqual(Array(31).fill('Claude'))
})

test('a board opens with all of it in view, and opening it edits nothing', async ({ person, board }) => {
  await board.draw(referenceJob('draw'))
  const tab = await open(await person(), board)
  expect(
    await tab.evaluate(() =>
      window.editor.getViewportPageBounds().contains(window.editor.getCurrentPageBounds()),
    ),
  ).toBe(true)
  await addBox(tab, 'mine', { x: -500 })
  await expect.poll(() => board.shape('mine')).toBeDefined()
  const { shapes, arrows } = await board.read()
  expect([...shapes, ...arrows].filter(({ by }) => by !== 'Claude').map(({ id }) => id)).toEqual(['mine'])
})

test('a drawing out of sight is offered, not jumped to', async ({ tab, board }) => {
  const offer = tab.getByRole('button', { name: 'See what Claude drew' })
  await board.draw({ shapes: [{ id: 'near', x: 100, y: 100 }] })
  await expect(shapeIn(tab, 'near')).toBeVisible()
  await expect(offer).toBeHidden()

  for (const [id, page] of [
    ['far', undefined],
    ['elsewhere', 'Second'],
  ]) {
    const camera = await cameraOf(tab)
    await board.draw({ page, shapes: [{ id, x: 9000, y: 9000 }] })
    await expect(offer).toBeVisible()
    expect(await cameraOf(tab)).toEqual(camera)
    await offer.click()
    await expect(shapeIn(tab, id)).toBeInViewport({ ratio: 1 })
    await expect(offer).toBeHidden()
    await tab.evaluate(() => void window.editor.stopCameraAnimation())
  }
})

test("repaired input, cut-off JSON and a change of a selected shape's type crash no tab", async ({
  tab,
  board,
}) => {
  const { repairs } = await board.draw({
    shapes: [{ id: 'a', text: 'Mended', color: 'purple', align: '', x: '120', y: 0 }],
  })
  expect(repairs.join()).toContain('violet')
  const cut = await fetch(`${new URL(board.url).origin}/api/boards/${board.id}/draw`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{"shapes":[{"id":"b","te',
  })
  expect(cut.status).toBe(400)
  await expect(shapeIn(tab, 'a')).toContainText('Mended')
  await expectNoCrash(tab)

  for (const type of ['rectangle', 'note', 'text', 'ellipse']) {
    await board.draw({ shapes: [{ id: 'a', type, text: `A ${type}`, x: 100, y: 100 }] })
    await expect(shapeIn(tab, 'a')).toContainText(`A ${type}`)
    await expectNoCrash(tab)
    await tab.evaluate(() => void window.editor.select('shape:a'))
  }
})
