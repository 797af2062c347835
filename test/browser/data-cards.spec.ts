import { shapeIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

test('a viewer sorts a table, and a chart follows the table that has an arrow to it', async ({
  agent,
  board,
  person,
}) => {
  const spec = { mark: 'bar', encoding: { x: { field: 'name' }, y: { field: 'sales' } } }
  const text = 'name,sales\nAda,"1,200"\nBob,90\nCyd,300\n'
  await board.draw({
    shapes: [
      { id: 'rows', type: 'table', text, x: 0, y: 0 },
      { id: 'bars', type: 'chart', spec, x: 400, y: 0 },
    ],
  })
  const tab = await open(await person(), board)
  const [table, chart] = [shapeIn(tab, 'rows'), shapeIn(tab, 'bars')]
  const names = table.locator('tbody td:first-child')
  const sales = table.getByRole('button', { name: 'sales' })

  await sales.click()
  await expect(names).toHaveText(['Bob', 'Cyd', 'Ada'])
  await sales.click()
  await expect(names).toHaveText(['Ada', 'Cyd', 'Bob'])
  await expect(table.getByRole('columnheader', { name: 'sales' })).toHaveAttribute('aria-sort', 'descending')
  expect((await agent('getCard', { board: board.id, id: 'rows' })).text).toBe(text)

  await expect(chart).toContainText('Draw an arrow from a table')
  await board.draw({ arrows: [{ from: 'rows', to: 'bars' }] })
  const picture = chart.getByRole('img', { name: 'bar of sales by name' })
  await expect(picture).toHaveAttribute('src', /Cyd/)
  await board.draw({ shapes: [{ id: 'rows', append: 'Dee,700' }] })
  await expect(picture).toHaveAttribute('src', /Dee/)
  await expect(names).toHaveText(['Ada', 'Dee', 'Cyd', 'Bob'])
})
