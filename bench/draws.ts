import type { Client } from '../protocol/client.ts'
import type { DrawInput } from '../protocol/operations/draw.ts'
import { ARCHITECTURE } from '../test/support/fixtures.ts'
import { type Cases, interleaved, ratioOf, shown, spreadOf, timed } from './samples.ts'

const ROUNDS = 60
const WARM_UPS = 40
const NO_OP = 'no-op'

/** One-shape calls. What the first two add is removed between rounds, so that a board keeps its size. */
const DRAWS: Record<string, (round: number) => DrawInput> = {
  'create, positioned': (n) => ({ shapes: [{ id: `p${n}`, text: `New ${n}`, x: -900, y: 0 }] }),
  'create, unpositioned': (n) => ({ shapes: [{ id: `u${n}`, text: `New ${n}` }] }),
  'update, positioned': (n) => ({ shapes: [{ id: 'lone', x: -900 - n, y: 400 }] }),
  'update, unpositioned': (n) => ({ shapes: [{ id: 'cdn', text: `CDN ${n % 10}` }] }),
}

export async function boardOf(call: Client, draws: DrawInput[]): Promise<string> {
  const { id: board } = await call('createBoard', {})
  for (const input of draws) await call('draw', { board, ...input })
  return board
}

export async function oneShapeDraws(call: Client): Promise<void> {
  const { draw, grow200, grow1000 } = ARCHITECTURE
  const cases: Cases = {}
  const sizes: number[] = []
  for (const board of [await boardOf(call, [draw]), await boardOf(call, [draw, grow200, grow1000])]) {
    const { shapes } = await call('getBoard', { board })
    sizes.push(shapes)
    cases[`${shapes} ${NO_OP}`] = () => call('getBoard', { board })
    for (const [name, inputOf] of Object.entries(DRAWS))
      cases[`${shapes} ${name}`] = (round) => call('draw', { board, ...inputOf(round) })
    cases[`${shapes} clean-up`] = (round) =>
      call('draw', { board, remove: [`p${round - 1}`, `u${round - 1}`] })
  }

  const samples = await interleaved(cases, ROUNDS, WARM_UPS)
  const columnsOf = (name: string, size: number): [string, string][] => {
    const [times, noOps] = [samples.get(`${size} ${name}`)!, samples.get(`${size} ${NO_OP}`)!]
    return [
      [`${size} shapes`, shown(spreadOf(times), ' ms')],
      [`${size}: to the no-op`, shown(ratioOf(times, noOps), '×')],
    ]
  }
  console.log(`A one-shape draw, against GET /api/boards/{board}. The aim is 3× at most, on both boards.`)
  console.table(
    Object.fromEntries(
      [NO_OP, ...Object.keys(DRAWS)].map((name) => [
        name,
        Object.fromEntries(sizes.flatMap((size) => columnsOf(name, size))),
      ]),
    ),
  )
}

export async function largerJobs(call: Client): Promise<void> {
  const { draw, grow200, grow1000 } = ARCHITECTURE
  const samples = await interleaved(
    { 'The reference job, on a new board': () => boardOf(call, [draw]) },
    11,
    4,
  )
  const growths: number[] = []
  for (let round = 0; round < 3; round++) {
    const grown = await boardOf(call, [draw, grow200])
    growths.push(await timed(() => call('draw', { board: grown, ...grow1000 })))
  }
  samples.set('Growing it from 200 to 1,000 nodes', growths)
  for (const [name, times] of samples) console.log(`${name}: ${shown(spreadOf(times), ' ms')}`)
}
