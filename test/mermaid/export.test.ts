import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Board, newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { succeeded } from '../support/http.ts'
import { drawn, SAMPLES } from './support.ts'

const mermaidOf = async (board: Board) =>
  (await succeeded(board.read('export', { format: 'mermaid' }))).text()

/** What a board says, whatever its ids and places. */
async function graphOf(board: Board) {
  const shapes = await board.shapes()
  const textOf = (id?: string) => shapes[id!]?.text
  return [
    ...Object.values(shapes).map(({ type, text, in: frame }) => [type, text, textOf(frame)]),
    ...Object.values(await board.arrows()).map(({ from, to, text }) => [
      'arrow',
      textOf(from),
      textOf(to),
      text,
    ]),
  ]
    .map((row) => JSON.stringify(row))
    .toSorted()
}

test('a flowchart comes back with its ids, shapes, frames, lines and colours', async () => {
  const { board } = await drawn(`${SAMPLES.flowchart}\nstyle ship fill:#f99`)
  const text = await mermaidOf(board)
  for (const part of ['flowchart LR', 'subgraph shop["Shop"]', 'paid{"Paid?"}', 'paid -.->|"no"| cart'])
    expect(text).toContain(part)
  const copy = await drawn(text)
  expect(await graphOf(copy.board)).toEqual(await graphOf(board))
  expect(copy.propsOf('ship').color).toBe('red')
})

test('a comment says what has no place in a flowchart', async () => {
  const points = [
    { x: 300, y: 0 },
    { x: 400, y: 50 },
  ]
  const board = await newBoard({ shapes: [box('a', 0, 0), { id: 'mark', type: 'pen', points }] })
  expect(await mermaidOf(board)).toContain('%% Left out: 1 pen')
})

const HOSTILE = [
  ...'"\'`#;:&<>|\\/[](){}%$*_~-=@.,!?é認🚀ox1v',
  ...'end graph subgraph style classDef class click default constructor __proto__ href call'.split(' '),
  ...'--> --- %% %%{ }%% <br> <b> &amp; #35; \\n $$ fa:fa-car ::: @{ ``` ﬂ° ¶ß accTitle: style:#f;'.split(
    ' ',
  ),
  'direction TB',
  'a b',
]
const words = (...more: string[]) =>
  fc
    .array(fc.constantFrom(...HOSTILE, ...more), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join(''))

test('any ids and labels outlast the round trip', async () => {
  const node = fc.record({
    id: words().filter((id) => !/^_\d+$/.test(id) && !id.includes('>')),
    text: words('a\nb'),
    label: words(),
    type: fc.constantFrom('rectangle', 'diamond', 'ellipse', 'hexagon', 'rhombus', 'trapezoid'),
  })
  const nodes = fc.uniqueArray(node, { selector: ({ id }) => id, minLength: 20, maxLength: 20 })
  const holds = async (given) => {
    const board = await newBoard({
      shapes: given.map(({ id, text, type }, i) => ({ id, text, type, x: 0, y: i * 500 })),
      arrows: given
        .slice(1)
        .map(({ id, label }, i) => ({ id: `link${i}`, from: given[i].id, to: id, text: label })),
    })
    const copy = await newBoard({ mermaid: await mermaidOf(board) })
    expect(await graphOf(copy)).toEqual(await graphOf(board))
  }
  await fc.assert(fc.asyncProperty(nodes, holds), { seed: 7, numRuns: 8, endOnFailure: true })
})

test.each([
  [
    'flowchart',
    [
      { id: 'a', type: 'cylinder', text: 'Orders', sub: 'Postgres "16"' },
      { id: 'b', type: 'icon', icon: 'aws s3', text: 'Files' },
      { id: 'c', type: 'queue', text: 'Jobs' },
      { id: 'd', type: 'document', text: 'Bill' },
      { id: 'e', type: 'pill', icon: 'play', text: 'Start' },
    ],
    { head: 'cross', text: 'lost' },
  ],
  [
    'erDiagram',
    [
      { id: 'a', text: 'order items', rows: ['id uuid PK', 'price numeric(10,2) FK UK "in € # net"'] },
      { id: 'b', text: 'direction LR', rows: [] },
    ],
    { tail: 'zero-one', head: 'one-many', text: 'a "b"' },
  ],
  [
    'classDiagram',
    [
      {
        id: 'a',
        text: 'Shelf',
        sub: '«interface»',
        rows: ['#items List<Book>', '+find(title: string): Book'],
      },
      { id: 'b', text: 'A book', rows: [] },
    ],
    { tail: 'hollow-diamond', head: 'arrow', tailText: '1', headText: '0..*', text: 'holds: many; some' },
  ],
])('forms, icons, rows and heads come back from an exported %s', async (kind, shapes, arrow) => {
  const board = await newBoard({ shapes, arrows: [{ from: 'a', to: 'b', ...arrow }] })
  const mermaid = await (await board.read('export', { format: 'mermaid' })).text()
  expect(mermaid.split(/\s/)[0]).toBe(kind)
  const [before, again] = [await board.shapes(), await drawn(mermaid)]
  const essence = ({ type, text, sub, icon, rows }) => ({ type, text, sub, icon, rows })
  for (const { id } of shapes) expect(essence(again.shapes[`d.${id}`])).toEqual(essence(before[id]))
  expect(again.arrows['d.a>d.b']).toMatchObject(arrow)
})

test.each([
  [{ head: 'hollow-triangle' }, '`a` --|> `b`'],
  [{}, '"a" }o--o{ "b"'],
  [{ fromAt: 'id', toAt: 'a_id' }, '"a" |o--o{ "b"'],
])('an export of tables claims no relation that the arrow %j does not have', async (arrow, line) => {
  const board = await newBoard({
    shapes: ['a', 'b'].map((id) => ({ id, text: id, rows: ['id int PK', 'a_id int FK'] })),
    arrows: [{ from: 'a', to: 'b', ...arrow }],
  })
  expect(await (await board.read('export', { format: 'mermaid' })).text()).toContain(line)
})
