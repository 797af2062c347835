import { setTimeout as sleep } from 'node:timers/promises'
import { createClient } from '../protocol/client.ts'
import { compared, quantileOf, timed } from './samples.ts'

const ROUNDS = 5
const NODES = 900

/** A tree in which every fourth node has a second parent. */
const LARGE_GRAPH = {
  shapes: Array.from({ length: NODES }, (_, i) => ({ id: `n${i}`, text: `Node ${i}` })),
  arrows: Array.from({ length: NODES - 1 }, (_, i) => i + 1).flatMap((i) =>
    [Math.floor((i - 1) / 3), ...(i % 4 === 0 ? [Math.floor(i / 3) + 1] : [])].map((parent) => ({
      from: `n${parent}`,
      to: `n${i}`,
    })),
  ),
}

/** The times of a small call, made twenty times a second until `job` ends. */
async function timesDuring(job: Promise<unknown>, probe: () => Promise<unknown>): Promise<number[]> {
  let isDone = false
  const done = job.finally(() => (isDone = true))
  const times: number[] = []
  const isRunning = async (): Promise<boolean> => (await sleep(50), !isDone)
  while (await isRunning()) times.push(await timed(probe))
  await done
  return times
}

/** Small calls while the studio is busy with someone else's job. */
export async function neighbours(origin: string): Promise<void> {
  const call = createClient(origin)
  const newBoard = async (): Promise<string> => {
    const { id: board } = await call('createBoard', {})
    await call('draw', {
      board,
      shapes: [{ id: 'notes', type: 'markdown', text: '# Notes\n\nA first line.' }],
    })
    return board
  }
  const other = await newBoard()
  let edits = 0
  const editCard = (): Promise<unknown> =>
    call('draw', { board: other, shapes: [{ id: 'notes', text: `# Notes\n\nEdit ${edits++}.` }] })
  const layOut = (board: string): Promise<unknown> => call('draw', { board, ...LARGE_GRAPH })
  const loop = (board: string): Promise<unknown> =>
    call('exec', { board, code: 'for (;;) {}' }).catch(() => {})

  type Job = (board: string) => Promise<unknown>
  const cases: Record<string, [Job, Job]> = {
    'scene, during a layout on its board': [layOut, (board) => call('scene', { board, ids: ['notes'] })],
    "a card edit, during another board's layout": [layOut, editCard],
    "a card edit, during another board's endless script": [loop, editCard],
  }
  const rows: Record<string, Record<string, string>> = {}
  for (const [name, [job, probe]] of Object.entries(cases)) {
    const rounds: { busy: number[]; idle: number[] }[] = []
    for (let round = 0; round < ROUNDS; round++) {
      const board = await newBoard()
      // Until the last round's board has been indexed.
      await sleep(3000)
      const idle = await timesDuring(sleep(1000), () => probe(board))
      rounds.push({ idle, busy: await timesDuring(job(board), () => probe(board)) })
    }
    for (const [what, share] of Object.entries({ median: 0.5, slowest: 1 }))
      rows[`${name}: ${what}`] = compared(
        new Map([
          ['busy', rounds.map(({ busy }) => quantileOf(busy, share))],
          ['idle median', rounds.map(({ idle }) => quantileOf(idle, 0.5))],
        ]),
      )
  }
  console.log(`Small calls during a layout of ${NODES} nodes, or a script. The aim is 5× at most.`)
  console.table(rows)
}
