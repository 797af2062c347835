import { expect, test } from 'vitest'
import { recordIdOf } from '../../protocol/shape-names.ts'
import { newBoard } from '../support/board.ts'
import { agent, person } from '../support/http.ts'
import { expectSound } from '../support/soundness.ts'
import { drawn, SAMPLES, textsOf } from './support.ts'

test("a diagram with no name is a new one, unless it repeats the agent's own of the last minute", async () => {
  const board = await newBoard()
  const mermaid = 'flowchart LR\na --> b'
  const nameFrom = async (caller, input = {}) => (await caller.draw({ mermaid, ...input })).diagrams.join()
  expect(await Promise.all([nameFrom(board), nameFrom(board)])).toEqual(['d1', 'd1'])
  await board.evict()
  expect(await board.draw({ mermaid })).toMatchObject({ diagrams: ['d1'], created: [], lints: [] })
  expect(Object.keys(await board.shapes())).toEqual(['d1.a', 'd1.b'])

  const pat = board.as(await person('Pat'))
  expect([
    await nameFrom(board.as(agent('Bo'))),
    await nameFrom(pat),
    await nameFrom(pat),
    await nameFrom(board, { page: 'Other' }),
  ]).toEqual(['d2', 'd3', 'd4', 'd5'])
  await board.sql('UPDATE unnamed_diagrams SET at = at - 60000')
  expect(await nameFrom(board)).toBe('d6')
  await pat.draw({ mermaid: 'flowchart LR\na --> c', diagram: 'd6' })
  expect(await nameFrom(board)).toBe('d7')
})

test('a repeated diagram that becomes a card is one card', async () => {
  const pie = { mermaid: 'pie\n"a": 1' }
  expect(Object.keys(await (await newBoard(pie, pie)).shapes())).toEqual(['d1'])
})

test("a revision keeps places and a person's additions, and removes what is gone", async () => {
  const { board } = await drawn('flowchart LR\na --> b --> c\nsubgraph old\nc\nend')
  await board.as(await person('Pat')).draw({
    shapes: [
      { id: 'd.a', x: -700, y: 500 },
      { id: 'mine', text: 'Mine', in: 'd.old' },
    ],
    arrows: [{ from: 'mine', to: 'd.b' }],
  })
  const before = await board.shapes()
  const reply = await board.draw({ mermaid: 'flowchart LR\na --> b[B] --> e', diagram: 'd' })
  expect(reply.removed.toSorted()).toEqual(['d.b>d.c', 'd.c', 'd.old'])
  const after = await board.shapes()
  for (const id of ['d.a', 'd.b', 'mine'])
    expect(after[id]).toMatchObject({ x: before[id].x, y: before[id].y })
  expect(after['d.b'].text).toBe('B')
  expect(Object.keys(await board.arrows()).toSorted()).toEqual(['d.a>d.b', 'd.b>d.e', 'mine>d.b'])
  await expectSound(board)
})

test('a node outlasts the subgraph that it was in', async () => {
  const { board } = await drawn('flowchart LR\nsubgraph s\na --> b\nend')
  expect((await board.draw({ mermaid: 'flowchart LR\na --> b', diagram: 'd' })).removed).toEqual(['d.s'])
  await expectSound(board)
})

test('a style that the text drops goes from the shape', async () => {
  const { board } = await drawn('flowchart LR\na --> b\nstyle a fill:#f00')
  await board.draw({ mermaid: 'flowchart LR\na --> b', diagram: 'd' })
  const records = await board.records()
  expect(records['shape:d.a'].props.color).toBe(records['shape:d.b'].props.color)
})

test('a changed direction lays the diagram out again', async () => {
  const { board, shapes } = await drawn('flowchart LR\na --> b')
  expect(shapes['d.b'].y).toBe(shapes['d.a'].y)
  await board.draw({ mermaid: 'flowchart TD\na --> b', diagram: 'd' })
  const { 'd.a': a, 'd.b': b } = await board.shapes()
  expect(b.y).toBeGreaterThan(a.y + a.h)
})

test('a figure is revised within its frame, where that has been put', async () => {
  const { board } = await drawn(SAMPLES.sequence)
  await board.draw({ shapes: [{ id: 'd', x: 900, y: 700 }] })
  await board.draw({ mermaid: 'sequenceDiagram\nU->>S: Hello', diagram: 'd' })
  expect((await board.shapes()).d).toMatchObject({ x: 900, y: 700 })
  expect(textsOf(await board.arrows())).toEqual(['Hello'])
  await expectSound(board)
})

test('a diagram may become one of another kind, with the same ids', async () => {
  const board = await newBoard()
  for (const mermaid of [
    'flowchart LR\na --> b',
    'sequenceDiagram\na->>b: hi',
    'flowchart LR\nsubgraph a\nb\nend',
    'mindmap\n  a\n    b',
    'classDiagram\na --> b\na : +x',
    'flowchart LR\na --> b',
  ]) {
    await board.draw({ mermaid, diagram: 'd' })
    const fresh = await drawn(mermaid)
    const summary = (shapes) =>
      Object.values(shapes)
        .map(({ id, type, text, in: frame }) => [id, type, text, frame].join())
        .toSorted()
    expect(summary(await board.shapes()), mermaid).toEqual(summary(fresh.shapes))
  }
  await expectSound(board)
})

test.for([
  ['participant', 'sequenceDiagram', (id) => `participant ${id}`, ''],
  ['branch', 'mindmap\n root', (id) => `  ${id}`, ''],
  ['section', 'gantt', (id) => `section ${id}\nWork :2025-01-01, 2d`, 'section:'],
] as const)(
  'a new %s takes a colour of its own, and the others keep theirs',
  async ([, head, lineOf, prefix]) => {
    const textOf = (...ids: string[]) => [head, ...ids.map(lineOf)].join('\n')
    const { board, propsOf } = await drawn(textOf('a', 'b'))
    await board.draw({ mermaid: textOf('first', 'a', 'b'), diagram: 'd' })
    const records = await board.records()
    const [first, ...kept] = ['first', 'a', 'b'].map(
      (id) => records[recordIdOf(`d.${prefix}${id}`)].props.color,
    )
    expect(kept).toEqual(['a', 'b'].map((id) => propsOf(prefix + id).color))
    expect(kept).not.toContain(first)
  },
)
