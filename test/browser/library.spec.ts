import { expect, open, test } from './support/fixtures.ts'

const button = (page, name) => page.getByRole('button', { name, exact: true })
const link = (page, name) => page.getByRole('link', { name, exact: true })

async function retitle(page, from, to) {
  await button(page, `Rename ${from}`).first().press('Enter')
  await page.getByRole('textbox', { name: 'Board title' }).fill(to)
  await page.keyboard.press('Enter')
}

test('a board is created, renamed, copied, trashed and deleted, by keyboard but for a double-click', async ({
  person,
}) => {
  const page = await person()
  await page.goto('/')
  await button(page, 'New board').press('Enter')
  await expect(page.getByRole('heading', { name: 'Draw, or bring an agent' })).toBeVisible()
  const title = await page.getByRole('heading', { level: 1 }).textContent()
  await link(page, 'All boards').press('Enter')

  await retitle(page, title, 'Roadmap')
  await expect(button(page, 'Rename Roadmap')).toBeFocused()
  await page.keyboard.press('Enter')
  await page.keyboard.type('Never mind')
  await page.keyboard.press('Escape')
  await expect(button(page, 'Rename Roadmap')).toBeFocused()

  await button(page, 'New folder').press('Enter')
  await page.getByLabel('Name', { exact: true }).press('Escape')
  await expect(button(page, 'New folder')).toBeFocused()

  await button(page, 'Copy Roadmap').press('Enter')
  await expect(page.getByRole('dialog')).toContainText('The copy gets 0 shapes')
  await button(page, 'Copy').dblclick()
  await expect(page.getByRole('link', { name: /^Roadmap/ })).toHaveCount(2)
  await button(page, 'Trash Roadmap').press('Enter')
  await expect(link(page, 'Roadmap')).toHaveCount(0)
  await button(page, 'Trash').press('Enter')
  await button(page, 'Delete Roadmap').press('Enter')
  await button(page, 'Cancel').press('Enter')
  await expect(button(page, 'Delete Roadmap')).toBeFocused()
  await page.keyboard.press('Enter')
  await button(page.getByRole('dialog'), 'Delete').press('Enter')
  await expect(link(page, 'Roadmap')).toHaveCount(0)
  await expect(page.getByRole('heading', { name: 'Trash', exact: true })).toBeFocused()
  await expect(button(page, 'Undo')).toHaveCount(0)
  await button(page, 'All boards').press('Enter')
  await page.getByRole('link', { name: /^Roadmap/ }).press('Enter')
  await expect(page).toHaveTitle(/^Roadmap.+ · Drawroom$/)
})

test('a long list comes a page at a time, and Back returns to the same place in it', async ({
  person,
  agent,
}) => {
  await agent('createBoard', { title: 'Oldest' })
  await Promise.all(Array.from({ length: 30 }, () => agent('createBoard', {})))
  const page = await person()
  await page.goto('/')
  await expect(page.getByRole('list', { name: 'Boards' }).getByRole('listitem')).toHaveCount(30)
  await expect(link(page, 'Oldest')).toHaveCount(0)
  await button(page, 'Show more').click()
  await link(page, 'Oldest').scrollIntoViewIfNeeded()
  await expect(button(page, 'Trash')).toBeInViewport()
  await link(page, 'Oldest').click()
  await link(page, 'All boards').click()
  await expect(link(page, 'Oldest')).toBeInViewport()
  await button(page, 'Pinned for agents').dispatchEvent('click')
  await expect(link(page, 'Oldest')).toHaveCount(0)
  await page.goBack()
  await expect(link(page, 'Oldest')).toBeInViewport()

  await page.setViewportSize({ width: 390, height: 800 })
  await button(page, 'Details of Oldest').click()
  await expect(page.getByLabel('README line')).toBeInViewport()
  await page.keyboard.press('Escape')
  await expect(button(page, 'Details of Oldest')).toBeFocused()
  await page.getByRole('combobox', { name: 'Show' }).selectOption('Trash')
  await expect(page).toHaveURL('/?in=trashed')
})

test('a list that fails to load says so, and can be tried again', async ({ person, board }) => {
  const page = await person()
  await page.route('/api/library?*', (route) => route.abort())
  await page.goto('/')
  await expect(page.getByRole('alert')).toContainText('The server is not answering')
  await page.unrouteAll()
  await button(page, 'Try again').click()
  await expect(link(page, board.title).first()).toHaveAttribute('href', board.url)
  await page.goto('/?in=removed')
  await expect(page.getByRole('heading', { name: 'Folder not found' })).toBeVisible()
})

test('a title with HTML in it stays text, and reaches every open tab', async ({ tab, person, board }) => {
  const title = '<img src=x onerror=alert(1)> & <b>co</b>'
  const other = await open(await person(), board)
  await tab.bringToFront()
  await retitle(tab, board.title, title)
  await expect(other).toHaveTitle(`${title} · Drawroom`)
  await expect(button(other, `Rename ${title}`)).toHaveText(title)
  await button(tab, `Rename ${title}`).click()
  await tab.keyboard.type('Never mind')
  await tab.keyboard.press('Escape')
  await expect(button(tab, `Rename ${title}`)).toBeVisible()
  await link(other, 'All boards').click()
  await expect(link(other, title)).toHaveText(title)
  await button(other, `Trash ${title}`).click()
  await expect(other.locator('.tlui-toast__title')).toContainText(title)
})
