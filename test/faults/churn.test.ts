import { on } from 'node:events'
import { expect, test } from 'vitest'
import { schema } from '../../canvas/schema.ts'
import { newBoard } from '../support/board.ts'
import { shapeRecord } from '../support/records.ts'
import { openSocket, openTab } from '../support/tab.ts'

const SHAPES = 130_000
const BATCH = 2500
/** Pushing them all takes most of a minute, so by default the rest are copies of the rows that one batch leaves. */
const PUSHED = process.env.ALL_LIMITS ? SHAPES : BATCH
const COPIES = `WITH RECURSIVE copies (k) AS (SELECT 1 WHERE ${SHAPES > PUSHED} UNION SELECT k + 1 FROM copies WHERE k < ${SHAPES / BATCH - 1})`

test('after 130,000 shapes have come and gone, a board wakes, opens and takes edits', async () => {
  const board = await newBoard({ shapes: [{ id: 'kept', x: 0, y: 0 }] })
  const model = shapeRecord('frame')
  for (let from = 0; from < PUSHED; from += BATCH) {
    const { socket } = await openSocket(board, board.headers)
    const say = async (message, answer) => {
      socket.send(JSON.stringify(message))
      for await (const [data] of on(socket, 'message')) if (data.includes(answer)) break
    }
    const ids = Array.from({ length: BATCH }, (_, i) => `shape:s${from + i}`)
    await say(
      {
        type: 'connect',
        connectRequestId: 'r',
        schema: schema.serialize(),
        protocolVersion: 8,
        lastServerClock: -1,
      },
      '"connect"',
    )
    for (const opOf of [(id) => ['put', { ...model, id }], () => ['remove']])
      await say(
        { type: 'push', clientClock: 0, diff: Object.fromEntries(ids.map((id) => [id, opOf(id)])) },
        '"commit"',
      )
    socket.close()
  }
  for (const rows of [
    "tombstones (id, clock) SELECT id || '-' || k, clock FROM copies, tombstones",
    `shapes (id, maker_id, maker, changer, made_clock, changed_clock, stale)
       SELECT id || '-' || k, maker_id, maker, changer, made_clock, changed_clock, stale FROM copies, shapes WHERE page IS NULL`,
    `journal_records (entry, record, clock, before, after)
       SELECT entry, record || '-' || k, clock, before, after FROM copies, journal_records WHERE record != 'shape:kept'`,
  ])
    await board.sql(`${COPIES} INSERT INTO ${rows}`)
  expect(await board.sql('SELECT count(*) AS n FROM shapes WHERE page IS NULL')).toEqual([{ n: SHAPES }])
  await board.evict('close')

  const tab = await openTab(board)
  expect(Object.keys(tab.records()).filter((id) => id.startsWith('shape:'))).toEqual(['shape:kept'])
  await board.draw({ shapes: [{ id: 'new', x: 300, y: 0 }] })
  expect(Object.keys(await board.shapes())).toEqual(['kept', 'new'])
  expect(await board.text({ since: 1 })).toContain('added new')
})
