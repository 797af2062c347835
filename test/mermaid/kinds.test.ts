import { expect, test } from 'vitest'
import { bottom, center } from '../../shapes/geometry.ts'
import { arrowsAsDrawn } from '../layout/drawn.ts'
import { expectSound } from '../support/soundness.ts'
import { drawn, marked, SAMPLES, textsOf } from './support.ts'

test.each(Object.entries(SAMPLES))(
  'a %s diagram is clean, and sent again changes nothing',
  async (_, mermaid) => {
    const { board, reply } = await drawn(mermaid)
    expect(reply.lints).toEqual([])
    const again = await board.draw({ mermaid, diagram: 'd' })
    expect(again).toMatchObject({ clock: reply.clock, created: [], updated: [], removed: [] })
    await expectSound(board)
  },
)

test('a sequence has its participants, numbered messages, blocks and notes', async () => {
  const { shapes, arrows, propsOf } = await drawn(SAMPLES.sequence)
  expect(shapes).toMatchObject({
    'd.U': { type: 'person', text: 'User', in: 'd' },
    'd.S': { text: 'Server' },
  })
  expect(textsOf(shapes)).toEqual(
    expect.arrayContaining(['alt known', 'else unknown', 'Over TLS', '4.\u00a0Log']),
  )
  expect(arrows['d.m1']).toMatchObject({ from: 'd.U:life', to: 'd.S:life', text: '1.\u00a0Sign in' })
  expect(propsOf('m2')).toMatchObject({ dash: 'dashed', arrowheadEnd: 'triangle' })
  expect(propsOf('m3')).toMatchObject({ dash: 'solid', arrowheadEnd: 'bar' })
})

test.each([
  [
    'a participant named like a message',
    'sequenceDiagram\nm1->>m2: one\nm2->>m1: two',
    ['m1', 'm2', 'one', 'two'],
  ],
  [
    'tasks that share an id',
    'gantt\ndateFormat YYYY-MM-DD\nOne :a, 2025-01-01, 9d\nTwo :a, 2025-01-10, 9d',
    ['One', 'Two'],
  ],
  ['ideas that repeat', 'mindmap\n  Top\n    a\n    a\n    a 2', ['Top', 'a', 'a', 'a 2']],
])('nothing is lost of %s', async (_, mermaid, texts) => {
  const { board, shapes, arrows } = await drawn(mermaid)
  const found = [...textsOf(shapes), ...textsOf(arrows)].filter((text) => texts.includes(text))
  expect(found.toSorted()).toEqual(texts.toSorted())
  await expectSound(board)
})

test('an activation spans the notes within it, and a condition is clear of its lifeline', async () => {
  const { shapes } = await drawn(
    'sequenceDiagram\nA->>+B: ask\nloop daily\nNote over B: think\nend\ndeactivate B',
  )
  const part = (kind) => Object.values(shapes).find(({ id }) => id.startsWith(`d.${kind}:`))
  expect(part('active').y + part('active').h).toBeGreaterThan(part('note').y + part('note').h)
  expect(part('condition').x).toBeGreaterThan(shapes['d.B:life'].x)
})

test("a composite state's note is a note", async () => {
  const { shapes } = await drawn('stateDiagram-v2\nstate S {\na\n}\nnote right of S : Why')
  expect(shapes['d.S.note1']).toMatchObject({ type: 'rectangle', text: 'Why' })
})

test('a state diagram has its ends, regions and notes', async () => {
  const { shapes, arrows, propsOf } = await drawn(SAMPLES.state)
  expect(shapes).toMatchObject({
    'd.Busy': { type: 'frame' },
    'd.Reading': { in: 'd.Busy.region1' },
    'd.Writing': { in: 'd.Busy.region2' },
    'd.Idle.note1': { text: 'Cheap' },
  })
  expect(arrows['d.Idle>d.Busy'].text).toBe('job')
  expect([propsOf('root_start').fill, propsOf('root_end').fill]).toEqual(['fill', 'semi'])
})

test('a class lists its members, and each relation has its head', async () => {
  const { shapes, arrows, propsOf } = await drawn(SAMPLES.class)
  expect(shapes['d.Animal']).toMatchObject({
    type: 'entity',
    text: 'Animal',
    sub: '«abstract»',
    rows: ['+List<String> names', '+speak(): void'],
  })
  expect(marked(propsOf('Animal').richText, 'italic')).toContain('+speak(): void')
  expect(arrows['d.Animal>d.Dog']).toMatchObject({ tail: 'hollow-triangle', head: 'none' })
  expect(propsOf('Dog>d.Leg')).toMatchObject({ arrowheadStart: 'diamond', fill: 'fill' })
  expect(propsOf('Dog>d.Bone')).toMatchObject({ arrowheadEnd: 'arrow', dash: 'dashed' })
  expect(arrows['d.Dog>d.Leg']).toMatchObject({ text: 'has', tailText: '1', headText: '4' })
})

test('a multiplicity is at its own class, whichever way the relation points', async () => {
  const { arrows } = await drawn('classDiagram\n Shelf "1" <-- "0..*" Book')
  expect(Object.values(arrows)).toMatchObject([
    { from: 'd.Shelf', tail: 'arrow', tailText: '1', to: 'd.Book', headText: '0..*' },
  ])
})

test('an entity lists its attributes, and each cardinality is at its own end', async () => {
  const { shapes, arrows, propsOf, reply } = await drawn(SAMPLES.er)
  expect(shapes['d.CUSTOMER']).toMatchObject({
    type: 'entity',
    text: 'CUSTOMER',
    rows: ['id int PK', 'name string'],
  })
  expect(arrows['d.CUSTOMER>d.ORDER']).toMatchObject({ tail: 'one', head: 'zero-many' })
  expect(arrows['d.ORDER>d.LINE']).toMatchObject({ tail: 'zero-one', head: 'one-many' })
  expect(propsOf('ORDER>d.LINE').dash).toBe('dashed')
  expect(reply.notes).toEqual([])
})

test('an architecture has icons in frames, and its edges run towards their heads', async () => {
  const { shapes, arrows, reply } = await drawn(SAMPLES.architecture)
  expect(shapes).toMatchObject({
    'd.api': { type: 'frame', text: 'API', icon: 'lucide/cloud' },
    'd.db': { type: 'icon', text: 'Orders', icon: 'lucide/database', in: 'd.api' },
    'd.fn': { icon: 'aws/lambda' },
  })
  expect(Object.keys(arrows).toSorted()).toEqual(['d.fn>d.db', 'd.web>d.api'])
  expect(reply.lints).toEqual([])
})

test('a mindmap is a tree with a colour for each branch', async () => {
  const { shapes, arrows, propsOf } = await drawn(SAMPLES.mindmap)
  expect(shapes).toMatchObject({
    'd.root': { type: 'ellipse', text: 'Launch' },
    'd.risk': { type: 'hexagon' },
  })
  expect(Object.keys(arrows).toSorted()).toEqual(['d.Product>docs', 'd.root>Product', 'd.root>risk'])
  expect(propsOf('docs').color).toBe(propsOf('Product').color)
  expect(propsOf('risk').color).not.toBe(propsOf('Product').color)
})

test("a gantt chart's bars are as long as their tasks", async () => {
  const { shapes, propsOf } = await drawn(SAMPLES.gantt)
  const { 'd.design': design, 'd.code': code } = shapes
  expect(shapes).toMatchObject({ d: { text: 'Plan' }, 'd.ship': { type: 'diamond' } })
  expect(code.w / design.w).toBeCloseTo(2, 1)
  expect(Math.abs(code.x - design.x - design.w)).toBeLessThanOrEqual(1)
  expect([propsOf('design').color, propsOf('code').color]).toEqual(['grey', 'red'])
})

test("an arrowhead stops short of an activation's bar, and meets a bare lifeline", async () => {
  const { board, shapes } = await drawn('sequenceDiagram\nA->>+B: ask\nB->>B: think\nB-->>-A: answer')
  const tips = Object.fromEntries((await arrowsAsDrawn(board)).map(({ id, path }) => [id, path.at(-1).x]))
  expect(shapes['d.B:life'].x - tips['d.m1']).toBeGreaterThan(5)
  expect(tips['d.m2']).toBeCloseTo(shapes['d.B:life'].x, 0)
  expect(tips['d.m3']).toBeCloseTo(shapes['d.A:life'].x, 0)
})

test('blocks and tints that lie closely inside each other are no overlap', async () => {
  const messages = 'A->>B: ping\n'.repeat(12)
  const { reply } = await drawn(
    `sequenceDiagram\nloop\nopt\n${messages}end\nend\nrect blue\nrect red\n${messages}end\nend`,
  )
  expect(reply.lints).toEqual([])
})

test('nested generics, and those with several arguments, read as they were meant', async () => {
  const members = [
    ['+Map~String, List~int~~ byName', '+Map<String, List<int>> byName'],
    ['-Either~Pair~A, B~, Set~U~~ both', '-Either<Pair<A, B>, Set<U>> both'],
    ['~Row~A, B, C~ row', '~Row<A, B, C> row'],
    ['+zip(List~A~ a, List~B~ b) List~Pair~A, B~~', '+zip(List<A> a, List<B> b): List<Pair<A, B>>'],
  ]
  const { shapes } = await drawn(
    `classDiagram\nclass Store {\n${members.map(([given]) => given).join('\n')}\n}`,
  )
  expect(shapes['d.Store'].rows).toEqual(members.map(([, shown]) => shown))
})

test("a type's parameter that has the name of a tag stays text", async () => {
  const { shapes } = await drawn(
    'flowchart LR\na["Box<S> or Set<U>"] --> b["very<B>bold</B>"] --> c["Result<Table><br>list<a> <Code/>"]',
  )
  expect(textsOf(shapes)).toEqual(['Box<S> or Set<U>', 'verybold', 'Result<Table>\nlist<a> <Code/>'])
})

test('`create` and `destroy` wait for their message, past the start of a block', async () => {
  const { shapes } = await drawn(
    'sequenceDiagram\nS->>S: plan\ncreate participant W\nopt\nS->>W: spawn\nend\ndestroy W\nalt ok\nW-->>S: result\nend\nS->>S: record',
  )
  expect(shapes['d.W'].y).toBeGreaterThan(bottom(shapes['d.S']))
  expect(bottom(shapes['d.W:life'])).toBeLessThan(bottom(shapes['d.S:life']) - 50)
  expect(Object.keys(shapes).filter((id) => id.startsWith('d.end:'))).toHaveLength(2)
})

test("a state's note lies beside it, and takes no step of the flow", async () => {
  const { shapes } = await drawn('stateDiagram-v2\nA --> B\nB --> C\nnote right of B : Why')
  expect(center(shapes['d.B.note1']).y).toBeCloseTo(center(shapes['d.B']).y, -1)
})
