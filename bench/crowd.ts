import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { LLMock } from '@copilotkit/aimock'
import { type Client, createClient } from '../protocol/client.ts'
import { paced, type Topic } from '../protocol/notices.ts'
import { ARCHITECTURE } from '../test/support/fixtures.ts'
import { boardOf } from './draws.ts'
import { cookieFor, join, type Peer } from './peer.ts'
import { compared, quantileOf, shown, spreadOf } from './samples.ts'
import { withServer } from './server.ts'

const PEOPLE = 15
const FAIRIES = 15
/** Milliseconds between one person's edits, and between one fairy's draws. */
const EDITS = 100
const DRAWS = 1000
const SPELL = 10_000
/** For the fairies to read the board, which is reported apart. */
const LEAD_IN = 4000
const ROUNDS = 5

/** What a tab with its panel closed fetches again. */
const FETCHES: Partial<Record<Topic, 'listAgents' | 'listFairies' | 'listMessages' | 'listTasks'>> = {
  agents: 'listAgents',
  fairies: 'listFairies',
  messages: 'listMessages',
  tasks: 'listTasks',
}

const range = (length: number): number[] => Array.from({ length }, (_, i) => i)

/** Has each fairy draw a new shape at a position once a second, for as long as `isOn`. */
async function startModel(): Promise<{ mock: LLMock; state: { isOn: boolean; draws: number } }> {
  const mock = new LLMock({ port: 0, logLevel: 'silent', journalMaxEntries: 1 })
  const state = { isOn: false, draws: 0 }
  mock.addFixture({
    match: { predicate: () => true },
    chunkSize: 1000,
    async response({ messages }) {
      const fairy = Number(/Fairy (\d+)/.exec(String(messages[0]!.content))![1])
      await sleep(DRAWS - ((Date.now() + (fairy * DRAWS) / FAIRIES) % DRAWS))
      if (!state.isOn) return { content: 'Done.' }
      const n = state.draws++
      const shapes = [
        { id: `f${n}`, text: `Step ${n}`, x: (n % 40) * 300, y: 3000 + Math.floor(n / 40) * 150 },
      ]
      return { toolCalls: [{ name: 'draw', arguments: JSON.stringify({ shapes }) }] }
    },
  })
  await mock.start()
  return { mock, state }
}

interface Crowd {
  peers: Peer[]
  /** Milliseconds that each edit made during `work` took to reach each other person. */
  during(work: () => Promise<unknown>): Promise<number[]>
}

async function gather(origin: string, board: string): Promise<Crowd> {
  const sent: number[] = []
  let spell = { from: Infinity, delays: [] as number[] }
  const peers = await Promise.all(
    range(PEOPLE).map(async (i) => {
      const headers = await cookieFor(origin, `Person ${i}`)
      const call = createClient(origin, headers)
      const refetch = paced(
        (topic) => void (FETCHES[topic] && call(FETCHES[topic], { board }).catch(() => {})),
        () => PEOPLE - 1,
      )
      return join(origin, board, headers, {
        onChange: (record) =>
          void (
            record.id.startsWith('shape:own') &&
            'x' in record &&
            record.x >= spell.from &&
            spell.delays.push(performance.now() - sent[record.x]!)
          ),
        onNotice: (notice) => notice.type === 'changed' && refetch(notice.topic),
      })
    }),
  )
  async function during(work: () => Promise<unknown>): Promise<number[]> {
    const { delays } = (spell = { from: sent.length, delays: [] as number[] })
    const from = sent.length
    const timer = setInterval(() => {
      const i = sent.length % PEOPLE
      peers[i]!.move(`shape:own${i}`, sent.push(performance.now()) - 1)
    }, EDITS / PEOPLE)
    await work().finally(() => clearInterval(timer))
    while (delays.length < (sent.length - from) * (PEOPLE - 1)) await sleep(20)
    return delays
  }
  sent.push(0)
  return { peers, during }
}

async function measure(
  origin: string,
  model: Awaited<ReturnType<typeof startModel>>['state'],
): Promise<void> {
  const call: Client = createClient(origin, await cookieFor(origin, 'Keeper'))
  const own = range(PEOPLE).map((i) => ({ id: `own${i}`, x: 0, y: -3000 + 150 * i }))
  const board = await boardOf(call, [ARCHITECTURE.draw, { shapes: own }])
  await call('setBudget', { board, tokens: 1e9 })
  for (const i of range(FAIRIES))
    await call('createFairy', { board, name: `Fairy ${i}`, abilities: ['draw', 'scene'] })
  const { peers, during } = await gather(origin, board)

  const [quiet, busy]: [number[][], number[][]] = [[], []]
  const [starts, rates]: [number[], number[]] = [[], []]
  for (let round = -1; round < ROUNDS; round++) {
    const alone = await during(() => sleep(SPELL))
    model.isOn = true
    const start = await during(async () => {
      for (const i of range(FAIRIES)) await call('sendMessage', { board, to: `Fairy ${i}`, text: 'Draw' })
      await sleep(LEAD_IN)
    })
    const before = model.draws
    const shared = await during(() => sleep(SPELL))
    const rate = ((model.draws - before) * 1000) / SPELL
    model.isOn = false
    while ((await call('listMessages', { board })).messages.some(({ status }) => status === 'delivered'))
      await sleep(200)
    await sleep(2500)
    if (round < 0) continue
    quiet.push(alone)
    busy.push(shared)
    starts.push(quantileOf(start, 1))
    rates.push(rate)
  }
  const late = await join(origin, board, await cookieFor(origin, 'Latecomer'))
  const converged = peers.filter(({ records }) => isDeepStrictEqual(records, late.records)).length
  const at = (share: number): Record<string, string> => {
    const of = (spells: number[][]): number[] => spells.map((delays) => quantileOf(delays, share))
    return compared(
      new Map([
        ['fairies', of(busy)],
        ['none', of(quiet)],
      ]),
    )
  }
  console.log(
    `An edit's way to a peer, with ${PEOPLE} people. The aim for p99 is 3× at most with ${FAIRIES} fairies.`,
  )
  console.table({ p50: at(0.5), p95: at(0.95), p99: at(0.99) })
  console.log(
    `The fairies made ${shown(spreadOf(rates), '')} draws a second. ${converged} of ${PEOPLE} people converged.\n`,
  )

  const ids = ARCHITECTURE.draw.shapes!.map(({ id }) => id)
  const jobs: Record<string, () => Promise<unknown>> = {
    'nothing for a second': () => sleep(1000),
    'a layout of 12 nodes': () => boardOf(call, [ARCHITECTURE.draw]),
    'a picture of them': async () => (await call('look', { board, ids })).bytes(),
  }
  const stalls: Record<string, string> = {
    [`${FAIRIES} fairies starting at once`]: shown(spreadOf(starts), ' ms'),
  }
  for (const [name, job] of Object.entries(jobs)) {
    const longest: number[] = []
    for (let round = -1; round < ROUNDS; round++) longest.push(quantileOf(await during(job), 1))
    stalls[name] = shown(spreadOf(longest.slice(1)), ' ms')
  }
  console.log('The longest that an edit took, while the server did:')
  console.table(stalls)
  for (const peer of [...peers, late]) peer.close()
}

export async function crowd(): Promise<void> {
  const { mock, state } = await startModel()
  const settings = { MODEL: 'openai-compatible/bench', MODEL_BASE_URL: `${mock.url}/v1` }
  await withServer(settings, (origin) => measure(origin, state)).finally(() => mock.stop())
}
