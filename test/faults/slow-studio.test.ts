import { afterAll, expect, test } from 'vitest'
import { Board } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { agent, json, request } from '../support/http.ts'
import { startHarness, wrappedIn } from '../support/server.ts'
import { expectSound } from '../support/soundness.ts'
import { openTab } from '../support/tab.ts'

/** The public Worker, in which a request with `x-hold` waits at its first call to the studio until `/release` is asked for. */
const HOLDING = `
import worker from './index.js'
export { Board, Fairy, Workspace } from './index.js'

let isHeld = false

export default {
  async fetch(request, env, context) {
    if (request.url.endsWith('/held')) return Response.json(isHeld)
    if (request.url.endsWith('/release')) return Response.json((isHeld = false))
    if (!request.headers.has('x-hold')) return worker.fetch(request, env, context)
    let calls = 0
    const STUDIO = new Proxy({}, { get: (_, method) => async (...args) => {
      if (calls++ === 0) isHeld = true
      while (isHeld) await scheduler.wait(10)
      return env.STUDIO[method](...args)
    } })
    return worker.fetch(request, { ...env, STUDIO }, context)
  },
}`

const server = await startHarness({ LOCAL_MODE: 'true' }, wrappedIn(HOLDING))
afterAll(() => server.harness.close())

const ask = (method: string, path: string, body?: object) => json(request(method, server.origin + path, body))

async function twoBoxes() {
  const board = new Board((await ask('POST', '/api/boards', {})).id, agent('Ada'), server)
  await board.draw({ shapes: [box('a', 0, 0), box('b', 400, 0)] })
  return { board, tab: await openTab(board, { headers: agent('Script') }) }
}

/** Makes a call, and runs `meanwhile` while it waits for the studio. */
async function during(board: Board, operation, input, meanwhile: () => Promise<unknown>) {
  const reply = json(board.send(operation, input, { 'x-hold': 'yes' }))
  await expect.poll(() => ask('GET', '/held')).toBe(true)
  await meanwhile()
  await ask('GET', '/release')
  return reply
}

test('Make Real goes on without a shape of its sketch that is removed while its card is drawn', async () => {
  const { board, tab } = await twoBoxes()
  await during(board, 'makeReal', { shapes: ['a', 'b'] }, () => tab.push([], ['shape:a']))
  const [{ shapes }] = (await board.call('listMessages')).messages
  expect(shapes.map(({ id }) => id)).toEqual(['b', 'real1'])
})

test('a reading passes a layout, and the drag that it measured is still known after the layout', async () => {
  const { board, tab } = await twoBoxes()
  await board.draw({ arrows: [{ from: 'a', to: 'b' }] })
  const input = { mermaid: 'flowchart LR\n p --> q', shapes: [{ id: 'b', x: 900, y: 0 }] }
  await during(board, 'draw', input, async () => {
    for (const y of [100, 200, 300]) await tab.push([{ ...tab.records()['shape:a'], y }])
    expect((await board.shapes()).a.y).toBe(300)
  })
  expect(await board.shapes()).toMatchObject({ a: { y: 300 }, b: { x: 900 } })
  await expectSound(board)
})
