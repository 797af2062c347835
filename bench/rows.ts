import { setTimeout as sleep } from 'node:timers/promises'
import { createClient } from '../protocol/client.ts'
import { filledBoard } from './filled-board.ts'
import { type Inspected, withInspectedServer } from './inspected.ts'
import { joinAsWriter } from './writer.ts'

/** The public Worker, with boards that count what SQLite says they wrote. Cloudflare bills setting an alarm as a row too. */
const COUNTING_MAIN = `
import worker, { Board as Plain } from './index.js'
export * from './index.js'
let written = 0
export default {
  fetch: (request, ...rest) => (request.url.endsWith('/rows') ? Response.json(written) : worker.fetch(request, ...rest)),
}
export class Board extends Plain {
  constructor(ctx, env) {
    const { storage } = ctx
    const [exec, setAlarm] = [storage.sql.exec.bind(storage.sql), storage.setAlarm.bind(storage)]
    const counted = (query, ...values) => {
      const cursor = exec(query, ...values)
      if (query.startsWith('SELECT')) return cursor
      const rows = cursor.toArray()
      const { rowsWritten } = cursor
      written += rowsWritten
      return Object.assign(rows.values(), { rowsWritten, toArray: () => rows, one: () => rows[0], raw: () => rows.map(Object.values) })
    }
    storage.sql.exec = counted
    storage.setAlarm = (time) => (written++, setAlarm(time))
    super(ctx, env)
  }
}`

const DRAGS = 4

/** Counts all that a board writes for `work`, up to its report to the workspace. */
async function rowsFor({ origin }: Inspected, work: () => Promise<number>): Promise<string> {
  const settled = async (): Promise<number> => (
    await sleep(3000),
    Number(await (await fetch(`${origin}/rows`)).text())
  )
  const before = await settled()
  const count = await work()
  return (((await settled()) - before) / count).toFixed(1)
}

/** Each person drags a shape of their own at 30 pushes a second, rests, and drags again. Returns the number of pushes. */
async function drags(
  room: Parameters<typeof joinAsWriter>[0],
  people: number,
  pushes: number,
): Promise<number> {
  let x = 0
  await Promise.all(
    Array.from({ length: people }, async (_, person) => {
      const writer = await joinAsWriter(room, `shape:s${person}`)
      await sleep(person * 170)
      for (let drag = 0; drag < DRAGS; drag++) {
        for (let push = 0; push < pushes; push++) {
          writer.drag(1000 * pushes + x++)
          await sleep(33)
        }
        await sleep(1600)
      }
      writer.close()
    }),
  )
  return x
}

export const rows = (): Promise<void> =>
  withInspectedServer(async (server) => {
    const room = await filledBoard(server.origin, 200)
    const call = createClient(server.origin)
    const { board } = room
    await call('scene', { board })
    const draws = async (): Promise<number> => {
      for (let x = 0; x < 20; x++) await call('draw', { board, shapes: [{ id: 's100', x, y: -500 }] })
      return 20
    }
    console.log('Rows written. The aim is 3 at most for a push.')
    console.table({
      'A push, in drags of half a second': await rowsFor(server, () => drags(room, 1, 15)),
      'A push, in drags of two seconds': await rowsFor(server, () => drags(room, 1, 60)),
      'A push, with 15 people in drags of one second': await rowsFor(server, () => drags(room, 15, 30)),
      'A draw that moves a shape': await rowsFor(server, draws),
    })
  }, COUNTING_MAIN)
