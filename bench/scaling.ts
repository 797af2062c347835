import { setTimeout as sleep } from 'node:timers/promises'
import { type Client, createClient } from '../protocol/client.ts'
import { filledBoard } from './filled-board.ts'
import { compared, interleaved, shown, spreadOf, timed } from './samples.ts'

const SIZES = [20_000, 200]

const ENDLESS = {
  'an empty loop': 'for (;;) {}',
  'a loop that builds strings': "for (let i = 0; ; i++) ('box ' + i).toUpperCase()",
  'a regular expression': "/(a+)+b/.test('a'.repeat(60))",
  'a loop of edits': "for (let x = 0; ; x++) editor.updateShape({ id: 's1', type: 'geo', x })",
  'a loop of readings': 'for (;;) editor.getCurrentPageShapes()',
}

/** Small calls on a large board. Their cost should follow what they touch. */
export async function scaling(origin: string): Promise<void> {
  const call: Client = createClient(origin)
  const boards: string[] = []
  for (const size of SIZES) boards.push((await filledBoard(origin, size)).board)
  for (const board of boards) await call('scene', { board })
  // Until the boards have been indexed.
  await sleep(15_000)

  const page = 'From 0'
  const jobs: Record<string, (board: string, round: number) => Promise<unknown>> = {
    'exec: return 1': (board) => call('exec', { board, code: 'return 1' }),
    'exec: move a shape': (board) =>
      call('exec', { board, code: "editor.nudgeShapes(['s7'], { x: 1, y: 0 })" }),
    'a new diagram of three nodes': (board, round) =>
      call('draw', { board, page, mermaid: `flowchart LR\n a[Web ${round}] --> b[API] --> c[Store]` }),
    'scene, by a word': (board) => call('scene', { board, query: 'Box 177' }),
  }
  const rows: Record<string, Record<string, string>> = {}
  for (const [name, job] of Object.entries(jobs)) {
    const cases = SIZES.map((size, i) => [`${size} shapes`, (round: number) => job(boards[i]!, round)])
    rows[name] = compared(await interleaved(Object.fromEntries(cases), 15, 5))
  }
  console.log('A hundred times the shapes. The aim is 3× at most.')
  console.table(rows)

  const refusals: Record<string, string> = {}
  for (const [name, code] of Object.entries(ENDLESS)) {
    const run = (): Promise<unknown> => call('exec', { board: boards[1]!, page, code }).catch(() => {})
    refusals[name] = shown(spreadOf([await timed(run), await timed(run), await timed(run)]), ' ms')
  }
  console.log('Until an endless script is refused. The aim is 2,000 ms at most.')
  console.table(refusals)
}
