import { setTimeout as sleep } from 'node:timers/promises'
import { type Client, createClient } from '../protocol/client.ts'
import { draggerOn } from './dragger.ts'
import { cookieFor } from './peer.ts'
import { quantileOf } from './samples.ts'
import { withServer } from './server.ts'
import { fill } from './writer.ts'

const SHAPES = 20_000
const ROUNDS = 3
/** Milliseconds between two steps of a drag, and of an idle drag in all. */
const DRAG = { step: 33, idle: 5000 }

/** The library indexes a board some seconds after it is written, which is a part of the work. */
async function untilIndexed(call: Client, board: string): Promise<void> {
  while (!(await call('describeBoard', { board })).thumbnail) await sleep(250)
}

export const copies = (): Promise<void> =>
  withServer({}, async (origin) => {
    const headers = await cookieFor(origin, 'Filler')
    const call = createClient(origin, headers)
    const [{ id: large }, { id: other }] = [await call('createBoard', {}), await call('createBoard', {})]
    const schema: unknown = await (await fetch(`${origin}/api/schema`)).json()
    await fill({ origin, board: large, headers, schema }, SHAPES)
    await untilIndexed(call, large)
    await call('draw', { board: other, shapes: [{ id: 'a', x: 0, y: 0 }] })
    const { dragDuring } = await draggerOn(origin, other, DRAG.step)

    const file = await call('export', { board: large, format: 'tldr' })

    const rows = []
    for (let round = 0; round < ROUNDS; round++) {
      const idle = await dragDuring(sleep(DRAG.idle))
      const start = performance.now()
      const copying = call('duplicateBoard', { board: large })
      const copy = await dragDuring(copying)
      const seconds = (performance.now() - start) / 1000
      const index = await dragDuring(untilIndexed(call, (await copying).id))
      const reading = await dragDuring(call('scene', { board: (await copying).id }))
      const importing = await dragDuring(
        call('import', { board: (await call('createBoard', {})).id, name: 'a.tldr', file }).then(
          ({ board }) => untilIndexed(call, board),
        ),
      )
      const usual = quantileOf(idle, 0.5)
      const at = (times: number[], share: number): string =>
        `${quantileOf(times, share).toFixed(0)} ms, ${(quantileOf(times, share) / usual).toFixed(0)}×`
      rows.push({
        'the copy': `${seconds.toFixed(1)} s`,
        'idle, median': `${usual.toFixed(1)} ms`,
        'idle, worst': at(idle, 1),
        'copying, median': at(copy, 0.5),
        'copying, worst': at(copy, 1),
        'indexing, worst': at(index, 1),
        'first reading, worst': at(reading, 1),
        'importing its file, worst': at(importing, 1),
      })
    }
    console.log(`A drag on another board during a copy of ${SHAPES} shapes. The aim is 20× at worst.`)
    console.table(rows)
  })
