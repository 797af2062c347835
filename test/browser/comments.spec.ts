import { expectAccessible } from './support/axe.ts'
import { middleOf, toastIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

test('two people and an agent talk about a shape, one of them on a phone', async ({
  board,
  person,
  agent,
}) => {
  await board.draw({ shapes: [{ id: 'api', text: 'Orders API', x: 0, y: 0 }] })
  async function join(name: string, options = {}) {
    const page = await person(options)
    const preferences = JSON.stringify({ version: 9, user: { id: name, name } })
    await page.addInitScript((stored) => localStorage.setItem('TLDRAW_USER_DATA_v3', stored), preferences)
    const noted = page.waitForResponse(/\/comments$/)
    await open(page, board)
    await noted
    return page
  }
  const [pat, bea] = await Promise.all([
    join('Pat'),
    join('Bea', { viewport: { width: 390, height: 760 }, hasTouch: true }),
  ])
  const thread = (page) => page.getByRole('dialog', { name: /^Thread: Orders API/ })
  const mark = pat.locator('button.comment-mark')

  await test.step('a thread starts where the tool is clicked, and @ completes names', async () => {
    await pat.getByRole('button', { name: /^Comment — C/ }).click()
    const { x, y } = await middleOf(pat, 'api')
    await pat.mouse.click(x, y)
    await pat.keyboard.type('<b>Retry?</b> @')
    await expect(pat.getByRole('option')).toHaveText(['Claude agent', 'Bea'])
    await expectAccessible(pat, ['.thread'])
    await pat.keyboard.type('b\n@\n\n\n')
    await expect(thread(pat)).toContainText('<b>Retry?</b> @Bea @ClaudeWaiting for Claude')
  })

  await test.step("the agent's answer shows in the thread, whose mark follows the shape", async () => {
    const { messages } = await agent('inbox', { board: board.id })
    expect(messages).toHaveLength(1)
    await agent('sendMessage', { board: board.id, replyTo: messages[0].id, text: '**Twice**' })
    await expect(thread(pat)).toContainText('Twice')
    const before = await mark.boundingBox()
    await board.draw({ shapes: [{ id: 'api', x: 100, y: 0 }] })
    await expect.poll(async () => Math.round((await mark.boundingBox()).x - before.x)).toBe(100)
  })

  await test.step('Home leads to the mention, which is then read', async () => {
    await bea.goto('/')
    await bea.getByRole('link', { name: /Pat wrote to you on Checkout/ }).tap()
    await expect(thread(bea)).toBeInViewport({ ratio: 1 })
    await expect(bea.getByRole('button', { name: 'Comments, 1 open' })).toBeVisible()
    await bea.getByLabel('Reply').fill('Agreed')
    await bea.getByRole('button', { name: 'Reply' }).tap()
    await expect(thread(pat)).toContainText('Agreed')
  })

  await test.step('deleting can be undone', async () => {
    await thread(bea).getByRole('button', { name: 'Delete the comment' }).last().tap()
    await expect(thread(pat)).not.toContainText('Agreed')
    await toastIn(bea).getByRole('button', { name: 'Undo' }).tap()
    await expect(thread(pat)).toContainText('Agreed')
  })

  await test.step('the list keeps the thread of a removed shape, until it is resolved', async () => {
    await pat.keyboard.press('Escape')
    await board.draw({ remove: ['api'] })
    await expect(mark).toHaveCount(0)
    await pat.getByRole('button', { name: /^Comments/ }).press('Enter')
    await pat.getByRole('button', { name: /Orders API \(removed\) · 2 replies/ }).press('Enter')
    await expectAccessible(pat, ['.thread', '.panel'])
    await pat.getByRole('button', { name: 'Resolve', exact: true }).press('Enter')
    await expect(pat.getByText('No thread is open.')).toBeVisible()
    await expect(thread(bea)).toContainText('Resolved by Pat')
  })
})
