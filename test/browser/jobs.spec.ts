import { expect, test } from './support/fixtures.ts'

test("Settings works as a browser's first page, and Home shows a copy that was begun elsewhere", async ({
  person,
}) => {
  const page = await person()
  const listed = page.waitForResponse('**/api/backups')
  await page.goto('/settings')
  expect((await listed).status()).toBe(200)

  await page.route('**/api/jobs', (route) =>
    route.fulfill({ json: { jobs: [{ kind: 'copy', stage: 'Copying shapes', done: 5, total: 2000 }] } }),
  )
  await page.goto('/')
  await expect(page.getByRole('progressbar', { name: 'Copying shapes: 5 of 2,000' })).toBeVisible()
})

test('a copy whose reply is lost is not made twice by trying again', async ({ person, agent }) => {
  await agent('createBoard', { title: 'Copied once' })
  const page = await person()
  await page.route('**/duplicate', async (route) => (await route.fetch(), route.abort()), { times: 1 })
  await page.goto('/')
  await page.getByRole('button', { name: 'Copy Copied once' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByRole('button', { name: 'Copy', exact: true }).click()
  await expect(dialog).toContainText('The server is not answering')
  await dialog.getByRole('button', { name: 'Copy', exact: true }).click()
  await expect(dialog).toBeHidden()
  const { boards } = await agent('listBoards', {})
  expect(boards.filter(({ title }) => title.startsWith('Copied once'))).toHaveLength(2)
})
