import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { expectSound } from '../support/soundness.ts'

/** The studio is given only a part of a board at first, and must draw as if it had all of it. */

const CHAIN = 'flowchart LR\n a --> b --> c'

test('on a large page a diagram finds a free place, and is revised where it is', async () => {
  const boxes = Array.from({ length: 510 }, (_, i) => box(`s${i}`, 200 * (i % 30), 200 * Math.floor(i / 30)))
  const board = await newBoard({ shapes: boxes })
  expect(await board.draw({ mermaid: CHAIN })).toMatchObject({ diagrams: ['d1'], lints: [], updated: [] })
  const revised = await board.draw({ diagram: 'd1', mermaid: 'flowchart LR\n a --> x --> b' })
  expect(revised).toMatchObject({ lints: [] })
  expect([revised.created, revised.removed]).toEqual([
    expect.arrayContaining(['d1.x']),
    expect.arrayContaining(['d1.c']),
  ])
  await expectSound(board)
})

test("names are the whole board's, whichever page a call draws on", async () => {
  const board = await newBoard(
    { page: 'First', mermaid: CHAIN },
    { page: 'Second', shapes: [box('flow.a', 0, 0)] },
  )
  expect((await board.draw({ page: 'Third', mermaid: 'flowchart LR\n p --> q' })).diagrams).toEqual(['d2'])
  const clash = await board.draw({ page: 'Third', diagram: 'flow', mermaid: 'flowchart LR\n a[Renamed]' })
  expect(clash).toMatchObject({ created: [], updated: ['flow.a'] })
  expect((await board.draw({ diagram: 'd1', mermaid: 'flowchart LR\n a --> b' })).removed).toContain('d1.c')
  await expectSound(board)
})
