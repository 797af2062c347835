import { afterAll, expect, test } from 'vitest'
import { locationHintOf } from '../../worker/location-hint.ts'
import { Board } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { agent, json, refusal, request } from '../support/http.ts'
import { startHarness, wrappedIn } from '../support/server.ts'

/**
 * The public Worker, with stubs that fail as Cloudflare's do. A request's `x-faults` header says what becomes of its
 * calls to objects, in turn, and the reply's `x-calls` says how many were made. A stub that has thrown stays broken.
 */
const FAULTY = `
import worker, { Workspace as Real } from './index.js'
export { Board, Fairy } from './index.js'

export class Workspace extends Real {
  constructor(ctx, env) {
    const getByName = (name, options) => {
      if (options?.locationHint) console.log(name, 'is near', options.locationHint)
      return env.BOARDS.getByName(name)
    }
    super(ctx, { ...env, BOARDS: { getByName, idFromName: (name) => env.BOARDS.idFromName(name) } })
  }
}

export default {
  async fetch(request, env, context) {
    const faults = request.headers.get('x-faults')?.split(',')
    if (!faults) return worker.fetch(new Request(request, { cf: { continent: 'OC' } }), env, context)
    let calls = 0
    const faulty = (namespace) => ({
      getByName(name) {
        let broken
        return new Proxy({}, { get: (_, method) => async (...args) => {
          if (broken) throw broken
          const fault = faults[calls++]
          if (!fault || fault === 'none') return namespace.getByName(name)[method](...args)
          if (fault === 'lost reply') await namespace.getByName(name)[method](...args)
          throw (broken = Object.assign(new Error('Network connection lost.'), { retryable: true, overloaded: fault === 'overloaded' }))
        } })
      },
    })
    const response = await worker.fetch(request, { ...env, BOARDS: faulty(env.BOARDS), WORKSPACE: faulty(env.WORKSPACE) }, context)
    response.headers.set('x-calls', calls)
    return response
  },
}`

const server = await startHarness({ LOCAL_MODE: 'true' }, wrappedIn(FAULTY))
afterAll(() => server.harness.close())

const create = (title: string, headers = {}) =>
  json(request('POST', `${server.origin}/api/boards`, { title }, headers))
const board = new Board((await create('Plan')).id, agent('Ada'), server)
const faults = (...each: string[]) => ({ 'x-faults': each.join() })
const callsOf = (response: Response) => Number(response.headers.get('x-calls'))

test.each([{}, { 'idempotency-key': 'k' }])(
  'a write that is cut off is made once, with the headers %j',
  async (key) => {
    const before = await board.clock()
    const code = `editor.createShape({ type: 'geo' })`
    const response = await board.send('exec', { code }, { ...key, ...faults('not sent', 'lost reply') })
    expect([response.status, callsOf(response), (await response.json()).created.length]).toEqual([200, 3, 1])
    expect(await board.clock()).toBe(before + 1)
  },
)

test('a read, a message, a task and a new board get through a lost reply, once each', async () => {
  const lossy = board.as({ ...agent('Ada'), ...faults('lost reply') })
  await lossy.call('sendMessage', { text: 'Hello' })
  await lossy.call('createTask', { title: 'Draw it' })
  await create('Only one', faults('lost reply'))
  expect((await lossy.call('listMessages')).messages).toHaveLength(1)
  expect((await lossy.call('listTasks')).tasks).toHaveLength(1)
  expect((await lossy.call('listBoards')).boards.map(({ title }) => title)).toEqual(['Only one', 'Plan'])
})

test("an import whose reply is lost still stores its file's relations, and only once", async () => {
  const source = new Board((await create('Source')).id, agent('Ada'), server)
  await source.draw({ shapes: [box('a', 0, 0), box('b', 400, 0)], arrows: [{ from: 'a', to: 'b' }] })
  await source.call('relate', { shape: 'a>b', kind: 'depends on', reason: 'No cache' })
  const file = await source.export('tldr')
  const target = new Board((await create('Target')).id, agent('Ada'), server)
  const load = (headers = {}) =>
    json(target.request('POST', '/import?name=a.tldr', file, { 'idempotency-key': 'k', ...headers }))
  // The first call only finds the board.
  await load(faults('none', 'lost reply'))
  expect((await target.call('listRelations')).relations).toMatchObject([{ reason: 'No cache' }])

  await target.call('relate', { shape: 'a>b', kind: 'depends on', reason: 'Changed since' })
  await load()
  expect((await target.call('listRelations')).relations).toMatchObject([{ reason: 'Changed since' }])
})

test.each([
  ['an overloaded board', 'getBoard', {}, ['overloaded'], 1],
  ['a board that never answers', 'getBoard', {}, Array(9).fill('not sent'), 4],
  ['a write that is not safe to repeat', 'addComment', { x: 0, y: 0, text: 'Why?' }, ['lost reply'], 1],
] as const)('%s gives a 503', async (_what, operation, input, each, calls) => {
  const response = await board.send(operation, input, faults(...each))
  expect([callsOf(response), (await refusal(response)).status]).toEqual([calls, 503])
})

test('a new board is asked for in the region of whoever makes it', async () => {
  const drawn = await new Board('New', agent('Ada'), server).draw({ create: true, shapes: [{ id: 'a' }] })
  for (const id of [board.id, drawn.board, (await board.duplicate()).id])
    await expect.poll(() => server.log).toContain(`${id} is near oc`)
  const places = [
    { continent: 'NA', longitude: '-122.4' },
    { continent: 'EU', longitude: '2.3' },
    { continent: 'AS', country: 'AE' },
    {},
  ]
  expect(places.map(locationHintOf)).toEqual(['wnam', 'weur', 'me', undefined])
})
