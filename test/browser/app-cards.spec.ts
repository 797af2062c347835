import { pageIn, selectOnArrival, shapeIn } from './support/canvas.ts'
import { expect, test } from './support/fixtures.ts'

const APP = `import { useState } from 'react'
import { Plus } from 'lucide-react'
import { Bar, BarChart, XAxis } from 'recharts'

export default function Orders({ tables: { sales = [] } }: { tables: Record<string, { orders: number }[]> }) {
  const [extra, setExtra] = useState(0)
  if (extra > 1) throw new Error('Too many </script>')
  return (
    <main className="p-6">
      <h1 className="text-2xl font-bold">{sales.reduce((sum, row) => sum + row.orders, extra)} orders</h1>
      <button aria-label="Add" onClick={() => setExtra(extra + 1)}><Plus /></button>
      <BarChart width={400} height={200} data={sales}><XAxis dataKey="city" /><Bar dataKey="orders" /></BarChart>
    </main>
  )
}`

test('an app follows its table, tells its agent of an error, and works as a file with no network', async ({
  board,
  agent,
  tab,
  person,
}, { outputDir }) => {
  expect(
    await tab.evaluate(() =>
      performance.getEntriesByType('resource').filter(({ name }) => name.includes('app-runtime')),
    ),
  ).toEqual([])
  await board.draw({
    shapes: [
      { id: 'app', type: 'app', title: 'Orders', text: APP, x: 420, y: 120, w: 500, h: 360 },
      { id: 'sales', type: 'table', text: 'city,orders\nOslo,3\nLima,5', x: 20, y: 120 },
    ],
    arrows: [{ from: 'sales', to: 'app' }],
  })
  await selectOnArrival(tab, 'app')
  await tab.evaluate(() => void window.editor.setCamera({ x: 0, y: 0, z: 1 }))
  const app = pageIn(shapeIn(tab, 'app'))
  await expect(app.getByText('8 orders')).toHaveCSS('font-weight', '700')
  await app.getByRole('button', { name: 'Add' }).click()
  await board.draw({ shapes: [{ id: 'sales', append: 'Pune,10' }] })
  await expect(app.getByText('19 orders')).toBeVisible()

  const downloading = tab.waitForEvent('download')
  await tab.getByRole('button', { name: 'Download' }).click()
  await (await downloading).saveAs(`${outputDir}/Orders.html`)
  const offline = await person({ offline: true })
  await offline.goto(`file://${outputDir}/Orders.html`)
  await expect(offline.getByText('18 orders')).toBeVisible()
  await expect(offline.locator('.recharts-bar-rectangle')).toHaveCount(3)

  await app.getByRole('button', { name: 'Add' }).click()
  await expect(app.getByRole('alert')).toContainText('Line 7: Error: Too many </script>')
  const { messages } = await agent('inbox', { board: board.id, wait: 20 })
  expect(messages).toMatchObject([{ kind: 'appError', text: expect.stringContaining('Line 7') }])
})

test("a panel's watcher sends nothing, and a command goes with the selection", async ({
  board,
  agent,
  tab,
}) => {
  const watch = { '/region': { action: 'setState', params: { statePath: '/zone', value: '' } } }
  const spec = {
    type: 'Card',
    slots: { footer: [{ type: 'Button', props: { label: 'Deploy' } }] },
    children: [
      { type: 'Input', props: { name: 'region', label: 'Region' }, watch },
      { type: 'Input', props: { name: 'zone', label: 'Zone', value: 'a' } },
    ],
  }
  await board.draw({ shapes: [{ id: 'form', type: 'panel', spec, x: 200, y: 120 }] })
  await selectOnArrival(tab, 'form')
  await tab.evaluate(() => void window.editor.setCamera({ x: 0, y: 0, z: 1 }))
  await tab.getByLabel('Region', { exact: true }).fill('eu')
  await expect(tab.getByLabel('Zone', { exact: true })).toHaveValue('')
  await tab.getByRole('button', { name: 'Deploy' }).click()
  await expect(tab.getByText('Sent to the agent')).toBeVisible()

  await tab.getByRole('button', { name: 'Agents' }).click()
  await tab.getByLabel('Message', { exact: true }).pressSequentially('/re')
  await tab.getByRole('option', { name: /^review/ }).click()
  await tab.keyboard.press('Enter')
  await expect(tab.locator('.said').last()).toContainText('/review')
  expect((await agent('inbox', { board: board.id })).messages).toMatchObject([
    { kind: 'panel', text: expect.stringContaining('{"region":"eu","zone":""}') },
    { kind: 'command', shapes: ['form'], text: expect.stringContaining('as a design') },
  ])
})
