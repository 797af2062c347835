import { mergeDrawings } from '../../cli/merge/merge-drawings.ts'
import { expect, open, test } from './support/fixtures.ts'

test('a person picks a side of a conflict, links a shape, and sees the change as a picture', async ({
  agent,
  board,
  person,
}) => {
  const version = async (text: string) => {
    await board.draw({ shapes: [{ id: 'db', text }] })
    return JSON.parse(await (await agent('export', { board: board.id, format: 'tldr' })).text())
  }
  const { drawing } = mergeDrawings(
    { base: await version('DB'), ours: await version('MySQL'), theirs: await version('Postgres') },
    '',
  )
  await agent('takeSnapshot', { board: board.id, name: 'Start' })
  await agent('import', {
    board: board.id,
    name: 'a.tldr',
    replace: true,
    file: new Blob([JSON.stringify(drawing)]),
  })
  await agent('setRepository', { board: board.id, url: 'https://example.com/shop/' })
  const tab = await open(await person(), board)

  await tab.getByRole('button', { name: '1 merge conflict' }).click()
  await tab.getByRole('button', { name: 'Keep theirs' }).click()
  await expect.poll(async () => (await board.read()).shapes).toMatchObject([{ id: 'db', text: 'Postgres' }])

  await tab.evaluate(() => void window.editor.select('shape:db').zoomToSelection())
  await tab.getByRole('textbox', { name: 'Link' }).fill('./src/db.ts:3')
  await tab.keyboard.press('Enter')
  await expect(tab.getByRole('link', { name: 'Open src/db.ts#L3' })).toHaveAttribute(
    'href',
    'https://example.com/shop/src/db.ts#L3',
  )

  await tab.getByRole('button', { name: 'Agents' }).click()
  for (const name of ['History', 'Snapshots', 'Compare with Start'])
    await tab.getByRole('button', { name }).or(tab.getByRole('radio', { name })).click()
  await expect(tab.getByRole('img', { name: 'before and after' })).toBeVisible()
})
