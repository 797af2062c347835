import { expectAccessible } from './support/axe.ts'
import { drag, goOffline, middleOf, shapeIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

const column = (id: string, cards: string[]) => [
  { id, type: 'frame', text: id, layout: 'column', in: 'sprint' },
  ...cards.map((card) => ({ id: card, text: `Card ${card}`, in: id })),
]

/** A column's cards from the top. Where two are not one gap apart, or out of order, it says so. */
async function cardsIn(board, id: string) {
  const cards = (await board.read()).shapes.filter((shape) => shape.in === id).toSorted((a, b) => a.y - b.y)
  const isTrue = (card, i: number) =>
    card.at === i && (i === 0 || Math.abs(card.y - cards[i - 1].y - cards[i - 1].h - 16) <= 2)
  return cards.map((card, i) => (isTrue(card, i) ? card.id : `misplaced ${card.id}`)).join(' ')
}

test('two people drag, type and reorder on a board of columns, and it stays true', async ({
  person,
  board,
}) => {
  await board.draw({
    shapes: [
      { id: 'sprint', type: 'frame', text: 'Sprint', layout: 'row' },
      ...column('todo', ['a', 'b', 'c', 'd']),
      ...column('done', ['e', 'f']),
    ],
  })
  const [page, other] = await Promise.all([0, 1].map(async () => open(await person(), board)))
  const dragPast = async (tab, id: string, target: string, by: number) => {
    const [from, to] = [await middleOf(tab, id), await middleOf(tab, target)]
    await drag(tab, from, { x: to.x - from.x, y: to.y + by - from.y })
  }

  await test.step('a drag shows where the card will land, and one undo takes it back', async () => {
    const [from, to] = [await middleOf(page, 'b'), await middleOf(page, 'e')]
    await page.mouse.move(from.x, from.y)
    await page.mouse.down()
    await page.mouse.move(to.x, to.y + 30, { steps: 4 })
    await expect.poll(async () => (await page.locator('.drop-mark').boundingBox())?.x).toBeGreaterThan(from.x)
    await page.mouse.up()
    await expect.poll(() => cardsIn(board, 'done')).toBe('e b f')
    expect(await cardsIn(board, 'todo')).toBe('a c d')
    await page.keyboard.press('ControlOrMeta+z')
    await expect.poll(() => cardsIn(board, 'todo')).toBe('a b c d')
    expect(await cardsIn(board, 'done')).toBe('e f')
  })

  await test.step('typing moves the cards below', async () => {
    const { x, y } = await middleOf(page, 'a')
    await page.mouse.dblclick(x, y)
    await expect(page.locator('.tiptap')).toBeFocused()
    await page.waitForFunction(() => window.editor.getRichTextEditor())
    await page.keyboard.type('One\ntwo')
    await page.keyboard.press('Escape')
    await expect.poll(async () => (await board.shape('a')).text).toContain('two')
    expect(await cardsIn(board, 'todo')).toBe('a b c d')
  })

  await test.step('reorders that neither has seen merge', async () => {
    await expect(shapeIn(other, 'a')).toContainText('two')
    await goOffline(other)
    await dragPast(other, 'd', 'a', -20)
    await dragPast(page, 'a', 'c', 20)
    await expect.poll(() => cardsIn(board, 'todo')).toBe('b c a d')
    await other.context().setOffline(false)
    await expect.poll(() => cardsIn(board, 'todo')).toBe('d b c a')
  })

  await test.step('the style panel reorders, and changes and lifts the layout', async () => {
    await page.evaluate(() => void window.editor.select('shape:f'))
    await page.getByRole('button', { name: 'Earlier' }).click()
    await expect.poll(() => cardsIn(board, 'done')).toBe('f e')
    await page.evaluate(() => void window.editor.select('shape:done'))
    await page.getByLabel('Layout').selectOption('row')
    await expectAccessible(page, ['.shape-controls'])
    await expect
      .poll(async () => (await board.shape('e')).x - (await board.shape('f')).x)
      .toBeGreaterThan(100)
    await page.getByLabel('Layout').selectOption('')
    await expect.poll(async () => (await board.shape('done')).layout).toBeUndefined()
  })
})
