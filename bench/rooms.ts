import { setTimeout as sleep } from 'node:timers/promises'
import { withBareRoom } from './bare/serve.ts'
import { filledBoard } from './filled-board.ts'
import { compared, interleaved, quantileOf } from './samples.ts'
import { withServer } from './server.ts'
import { fill, joinAsWriter, type Room } from './writer.ts'

/** Drawroom against the bare room. They take turns, each on a new board in every round. */

const ROUNDS = 7
const SPELL = 4000
/** Pushes that each writer keeps unanswered, so that the server never waits for one. */
const WINDOW = 4

type Opener = (shapes: number) => Promise<Room>

const range = (length: number): number[] => Array.from({ length }, (_, i) => i)

/** Milliseconds that each edit took to reach each peer. */
async function delays(room: Room, people: number): Promise<number[]> {
  const [sent, taken]: [number[], number[]] = [[], []]
  const FIRST = 100_000
  function onText(text: string): void {
    const now = performance.now()
    for (const [, x] of text.matchAll(/"shape:s\d+":\["patch",\{"x":\["put",(\d+)]}]/g))
      taken.push(now - sent[Number(x) - FIRST]!)
  }
  const writers = await Promise.all(range(people).map((i) => joinAsWriter(room, `shape:s${i}`, onText)))
  const start = performance.now()
  for (let n = 0; performance.now() - start < SPELL; n++) {
    await sleep(Math.max(0, start + (n * 1000) / 30 / people - performance.now()))
    writers[n % people]!.drag(FIRST + sent.push(performance.now()) - 1)
  }
  while (taken.length < sent.length * (people - 1)) await sleep(20)
  for (const writer of writers) writer.close()
  return taken
}

async function pushesPerSecond(room: Room, people: number): Promise<number> {
  let [answered, x, isOn] = [0, 1, true]
  const writers = await Promise.all(
    range(people).map(async (i) => {
      const writer = await joinAsWriter(room, `shape:s${i}`, (text) => {
        for (
          let at = text.indexOf('"push_result"');
          at >= 0 && isOn;
          at = text.indexOf('"push_result"', at + 1)
        ) {
          answered++
          writer.drag(x++)
        }
      })
      return writer
    }),
  )
  for (const writer of writers) for (let i = 0; i < WINDOW; i++) writer.drag(x++)
  await sleep(SPELL / 4)
  const [before, start] = [answered, performance.now()]
  await sleep(SPELL)
  const rate = ((answered - before) * 1000) / (performance.now() - start)
  isOn = false
  await sleep(500)
  for (const writer of writers) writer.close()
  return rate
}

async function inTurns<T>(
  openers: Record<string, Opener>,
  measure: (room: Room) => Promise<T>,
): Promise<Map<string, T[]>> {
  const results = new Map(Object.keys(openers).map((name) => [name, [] as T[]]))
  for (let round = -1; round < ROUNDS; round++) {
    for (const [name, open] of Object.entries(openers)) {
      const room = await open(200)
      // Until the new board has been indexed, and the last has settled.
      await sleep(2500)
      const result = await measure(room)
      if (round >= 0) results.get(name)!.push(result)
    }
  }
  return results
}

async function compare(openers: Record<string, Opener>): Promise<void> {
  const spells = await inTurns(openers, (room) => delays(room, 15))
  const at = (share: number): Record<string, string> =>
    compared(new Map([...spells].map(([name, all]) => [name, all.map((each) => quantileOf(each, share))])))
  console.log("An edit's way to a peer, with 15 writers at 30 Hz. The aim is 1× at most.")
  console.table({ p50: at(0.5), p99: at(0.99) })

  console.log('Pushes a second, with 50 writers. The aim is 4× at least.')
  console.table([compared(await inTurns(openers, (room) => pushesPerSecond(room, 50)), '')])

  const joins: Record<string, Record<string, string>> = {}
  for (const shapes of [1000, 10_000]) {
    const cases: Record<string, () => Promise<void>> = {}
    for (const [name, open] of Object.entries(openers)) {
      const room = await open(shapes)
      await sleep(shapes / 2 + 2500)
      cases[name] = async () => (await joinAsWriter(room, '')).close()
    }
    joins[`${shapes} shapes`] = compared(await interleaved(cases, 15, 3))
  }
  console.log('From opening a socket until the board has arrived. The aim is 1× at most.')
  console.table(joins)
}

async function filledBareRoom(origin: string, shapes: number): Promise<Room> {
  const schema: unknown = await (await fetch(`${origin}/api/schema`)).json()
  const room = { origin, board: crypto.randomUUID(), headers: {}, schema }
  await fill(room, shapes)
  return room
}

export const rooms = (): Promise<void> =>
  withServer({}, (ours) =>
    withBareRoom(async (bare) =>
      compare({
        Drawroom: (shapes) => filledBoard(ours, shapes),
        'bare room': (shapes) => filledBareRoom(bare, shapes),
      }),
    ),
  )
