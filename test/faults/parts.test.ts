import { afterAll, expect, onTestFinished, test } from 'vitest'
import { Board } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { agent, json, refusal, request } from '../support/http.ts'
import { pngOf } from '../support/images.ts'
import { startHarness } from '../support/server.ts'
import { openTab } from '../support/tab.ts'

const SECRET = 'Merger with Initech'
const down = () => new Response(SECRET, { status: 500 })
const server = await startHarness({ LOCAL_MODE: 'true', LOG_REQUESTS: 'true' }, (worker) => ({
  ...worker,
  r2Buckets: {},
  serviceBindings: { STUDIO: down, UPLOADS: down },
}))
afterAll(() => server.harness.close())

const create = async () =>
  new Board(
    (await json(request('POST', `${server.origin}/api/boards`, { title: SECRET }))).id,
    agent('Ada'),
    server,
  )
const [board, broken] = [await create(), await create()]
const unavailable = (part) => ({ status: 503, code: 'unavailable', detail: expect.stringContaining(part) })
let edits = 0

async function expectEditsToGoOn() {
  const id = `e${edits++}`
  await board.draw({ shapes: [{ ...box(id, 300 * edits, 0), text: SECRET }] })
  const tab = await openTab(board, { headers: agent('Script') })
  await tab.push([{ ...tab.records()[`shape:${id}`], y: 50 }])
  expect(await board.text({ ids: [id] })).toContain(`${300 * edits},50`)
}

test('with no studio, a layout, a picture and a script say so, and change nothing', async () => {
  const graph = {
    shapes: [{ id: 'a' }, { id: 'b' }, { id: 'c' }],
    arrows: [
      { from: 'a', to: 'b' },
      { from: 'b', to: 'c' },
    ],
  }
  for (const reply of [board.send('draw', graph), board.send('look'), board.send('exec', { code: '1' })])
    expect(await refusal(reply)).toMatchObject(unavailable('The studio'))
  expect(await board.clock()).toBe(0)
  await expectEditsToGoOn()
})

test('with no R2, an image says so', async () => {
  const png = pngOf(4, 4)
  const src = `data:image/png;base64,${png.toString('base64')}`
  for (const reply of [
    board.request('POST', '/uploads', png),
    board.send('draw', { shapes: [{ id: 'i', type: 'image', src }] }),
  ])
    expect(await refusal(reply)).toMatchObject(unavailable('store of images'))
  await expectEditsToGoOn()
})

test('with no workspace, the list and search say so, and the board is listed as it is once that is back', async () => {
  const workspace = await server.harness
    .getWorker()
    .getDurableObjectStorage('Workspace', { name: 'workspace' })
  await workspace.exec('ALTER TABLE boards RENAME TO away')
  for (const path of ['/api/boards', '/api/search?q=merger', `/api/boards/${encodeURIComponent(SECRET)}`])
    expect(await refusal(request('GET', server.origin + path))).toMatchObject(unavailable('The library'))
  await expectEditsToGoOn()
  await expect.poll(() => server.log.join()).toContain('"job":"report"')
  await workspace.exec('ALTER TABLE away RENAME TO boards')
  await expectEditsToGoOn()
  const listed = async () => (await board.call('listBoards')).boards.find(({ id }) => id === board.id).shapes
  await expect.poll(listed).toBe(edits)
})

test("a bug's reply names its request, under which the log has its place; no line has a board's text", async () => {
  await broken.sql(
    `CREATE TRIGGER broken BEFORE INSERT ON journal BEGIN SELECT RAISE(ABORT, '${SECRET}'); END`,
  )
  const response = await broken.send('draw', { shapes: [box('a', 0, 0)] })
  const id = response.headers.get('x-request-id')
  expect(await refusal(response)).toMatchObject({ status: 500, detail: expect.stringContaining(id) })
  const linesOf = () => server.log.filter((line) => line.includes(id)).map((line) => JSON.parse(line))
  await expect.poll(linesOf).toMatchObject([
    {
      level: 'error',
      event: 'operation failed',
      board: broken.id,
      operation: 'draw',
      frames: expect.any(Array),
    },
    { level: 'error', event: 'call failed' },
    { event: 'request', method: 'POST', route: '/api/boards/:board/draw', status: 500 },
  ])
  expect(await broken.clock()).toBe(0)
  expect(server.log.filter((line) => /merger/i.test(line))).toEqual([])
})

test('a bug in the studio is logged with its place there, under the request', async () => {
  const fontless = await startHarness({ LOCAL_MODE: 'true' }, undefined, (studio) => ({
    ...studio,
    assets: undefined,
  }))
  onTestFinished(fontless.harness.close)
  const { id } = await json(request('POST', `${fontless.origin}/api/boards`))
  const drawn = new Board(id, agent('Ada'), fontless)
  await drawn.draw({ shapes: [box('a', 0, 0, { text: SECRET })] })
  const response = await drawn.send('look')
  expect(await refusal(response)).toMatchObject(unavailable('The studio'))
  const lineOf = () => JSON.parse(fontless.log.find((line) => line.includes('part failed')) ?? '{}')
  await expect.poll(lineOf).toMatchObject({
    request: response.headers.get('x-request-id'),
    part: 'studio',
    frames: expect.arrayContaining([expect.stringContaining('withFonts')]),
  })
})

test('a request for a share link or a download link is not logged, since Cloudflare would store its URL', async () => {
  const ids = []
  for (const path of ['/s/secret', '/downloads/secret', '/health'])
    ids.push((await fetch(server.origin + path, { redirect: 'manual' })).headers.get('x-request-id'))
  await expect.poll(() => ids.map((id) => server.log.join().includes(id))).toEqual([false, false, true])
})
