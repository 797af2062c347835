import { startModel } from '../support/model.ts'
import { site } from '../support/site.ts'
import { serveTools } from '../support/tool-server.ts'
import { shapeIn, toastIn } from './support/canvas.ts'
import { expect, test as base, withServer } from './support/fixtures.ts'
import { doubleClick } from './support/presses.ts'
import { needsChromium } from './support/firefox.ts'

const model = await startModel()
const test = base.extend({
  baseURL: ({ browserName: _ }, use) =>
    withServer({ ...model.settingsFor(), OUTBOUND_ALLOW: site.origin }, use),
})
test.afterAll(() => model.mock.stop())

const press = async (page, ...names) => {
  for (const name of names) await page.getByRole('button', { name, exact: true }).click()
}

const undo = (tab, toast: string) =>
  toastIn(tab).filter({ hasText: toast }).getByRole('button', { name: 'Undo' }).click()

test('what was set on a board can be cleared or removed from its panel', async ({ tab, board, agent }) => {
  const call = (name, input = {}) => agent(name, { board: board.id, ...input })
  const stored = (name, list) => expect.poll(async () => (await call(name))[list])
  await board.draw({
    shapes: [{ id: 'api' }, { id: 'db' }],
    arrows: [{ id: 'reads', from: 'api', to: 'db' }],
  })
  await expect(shapeIn(tab, 'db')).toBeVisible()

  await test.step('a question, and a task with its owner', async () => {
    const { id } = await call('createAsk', { question: 'Ship it?' })
    await press(tab, 'Dismiss the question', 'Agents', 'Tasks')
    await expect.poll(async () => (await call('getAsk', { id })).status).toBe('withdrawn')
    await call('createTask', { title: 'Map', owner: 'Claude' })
    await tab.getByLabel('Owner of t1').selectOption('Anyone')
    await expect.poll(async () => (await call('listTasks')).tasks[0].owner).toBeUndefined()
    await tab.getByLabel('Status of t1').selectOption('Done')
    await expect(tab.getByRole('list', { name: 'Done' })).toContainText('Map')
    await press(tab, 'Delete t1')
    await stored('listTasks', 'tasks').toEqual([])
  })

  await test.step('a pin and a snapshot', async () => {
    await call('pin', { shapes: ['api'], reason: 'Start here' })
    await call('takeSnapshot', { name: 'First' })
    await press(
      tab.getByRole('complementary'),
      'Agents',
      'Pins',
      'Unpin api',
      'History',
      'Snapshots',
      'Delete First',
      'Delete for good: First',
    )
    await stored('listPins', 'pins').toEqual([])
    await stored('listSnapshots', 'snapshots').toEqual([])
  })

  await test.step("a relation's reason and kind", async () => {
    await press(tab, 'Menu')
    await tab.getByRole('menuitem', { name: 'Links' }).click()
    await press(tab, 'Kinds…')
    await tab.getByLabel('Name of a new kind').fill('reads')
    await expect(tab.getByRole('dialog')).toContainText('depends on')
    await press(tab, 'Save the kind', 'Remove reads')
    await stored('listKinds', 'kinds').not.toContainEqual(expect.objectContaining({ name: 'reads' }))
    await tab.keyboard.press('Escape')
    await expect(tab.getByRole('dialog')).toBeHidden()
    await tab.evaluate(() => void window.editor.select('shape:reads'))
    await call('relate', { shape: 'reads', kind: 'flow', reason: 'Orders' })
    await expect(tab.getByLabel('Reason')).toHaveValue('Orders')
    await tab.getByLabel('Reason').clear()
    await tab.keyboard.press('Enter')
    await expect.poll(async () => (await call('listRelations')).relations[0].reason).toBeUndefined()
    await tab.getByLabel('Kind', { exact: true }).selectOption('No kind')
    await stored('listRelations', 'relations').toEqual([])
  })

  await test.step("an agent's fence, mode and session", async () => {
    const panel = tab.getByRole('complementary')
    await press(tab, 'Agents', 'More for Claude', 'Fence to 1 shape', 'Plan only')
    await stored('listAgents', 'agents').toMatchObject([{ mode: 'plan', fence: [{ id: 'reads' }] }])
    await press(panel, 'Lift fence', 'Let it execute')
    await expect(panel.getByRole('button', { name: /Lift fence|Let it execute/ })).toHaveCount(0)
    await board.draw({ shapes: [{ id: 'api', text: 'API' }] })
    await press(panel, 'End')
    await expect(panel.getByRole('button', { name: 'Stop Claude' })).toHaveCount(0)
    await call('scene')
  })

  await test.step('a fairy, its personality and its outside server', async () => {
    await press(tab, 'New fairy')
    await tab.getByLabel('Name', { exact: true }).fill('Moth')
    await tab.getByLabel('Personality').fill('Terse')
    await press(tab, 'Add a fairy', 'More for Moth', 'Settings')
    await tab.getByLabel('Personality').clear()
    await press(tab, 'Save', 'Servers')
    await stored('listFairies', 'fairies').toMatchObject([{ personality: '' }])
    await tab.getByLabel('Name', { exact: true }).fill('tracker')
    await tab.getByLabel('URL').fill(serveTools({ search: () => '' }).url)
    await press(tab, 'Add the server', 'Remove tracker')
    await stored('listToolServers', 'servers').toEqual([])
    await tab.keyboard.press('Escape')
    await press(tab, 'Settings', 'Remove Moth')
    await stored('listFairies', 'fairies').toEqual([])
    await undo(tab, 'Moth was removed')
    await stored('listFairies', 'fairies').toMatchObject([{ name: 'Moth' }])
  })

  await test.step('a stop of a tour, and the tour', async () => {
    await call('setTour', { name: 'Walk', stops: ['api', 'db', 'api', 'db'].map((id) => ({ shapes: [id] })) })
    await press(tab, 'Menu')
    await tab.getByRole('menuitem', { name: 'Present' }).click()
    const hasLeft = (stops) => expect(tab.getByRole('dialog')).toContainText(`Walk ${stops} stop`)
    await doubleClick(tab.getByRole('button', { name: 'Remove stop 2' }), () => hasLeft(3))
    await press(tab, 'Remove stop 1')
    await hasLeft(2)
    await press(tab, 'Remove Walk')
    await stored('listTours', 'tours').toHaveLength(1)
    await press(tab.getByRole('dialog'), 'Undo')
    await stored('listTours', 'tours').toMatchObject([{ name: 'Walk', stops: [{}, {}] }, {}])
  })
})

test('what was set on Home can be cleared or removed there', async ({ person, board, agent }) => {
  const { id: parent } = await agent('createFolder', { name: 'Outer' })
  const { id: folder } = await agent('createFolder', { name: 'Inner', parent, category: 'stable' })
  await agent('fileBoard', { board: board.id, folder, readme: 'How we take money', pinned: true })
  const tab = await person()
  await tab.goto(`/?in=${folder}`)
  const filed = () => agent('describeBoard', { board: board.id })
  needsChromium('drag and drop')
  await tab.getByRole('link', { name: 'Checkout' }).dragTo(tab.getByRole('button', { name: 'All boards' }))
  await undo(tab, '“Checkout” is in no folder')
  await press(tab, 'Trash Checkout')
  await undo(tab, '“Checkout” is in the trash')
  await expect.poll(filed).toMatchObject({ folder, pinned: true })
  await press(tab, 'Details of Checkout')
  await tab.getByLabel('README line').clear()
  await tab.getByRole('dialog').getByLabel('Folder').selectOption('No folder')
  await tab.getByLabel('Pin it').uncheck()
  await press(tab, 'Save', 'Edit folder')
  expect(await filed()).toMatchObject({
    readme: '',
    folder: '',
    pinned: false,
  })

  await tab.getByLabel('Inside').selectOption('No folder')
  await tab.getByLabel('Category').selectOption('')
  await press(tab, 'Save', 'Edit folder')
  const folders = async () => (await agent('browse', {})).folders
  const inner = (await folders()).find(({ id }) => id === folder)
  expect([inner.parent, inner.category]).toEqual(['', undefined])
  await press(tab, 'Remove the folder, and keep what is in it')
  await expect.poll(folders).toMatchObject([{ name: 'Outer' }])
  await undo(tab, 'The folder “Inner” was removed')
  await expect.poll(folders).toContainEqual(inner)
})
