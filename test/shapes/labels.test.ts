import { expect, test } from 'vitest'
import { run } from '../layout/drawn.ts'
import { newBoard } from '../support/board.ts'

const USERS = { id: 'users', text: 'users', sub: 'accounts', rows: ['id uuid PK', 'name text'] }
const richTextOf = (board, id: string) => run(board, `return editor.getShape('${id}').props.richText`)
const addBlock = (board, id: string, block) =>
  run(
    board,
    `const { props: { richText } } = editor.getShape('${id}')
    editor.updateShape({ id: '${id}', type: 'geo', props: { richText: { ...richText, content: [...richText.content, ${JSON.stringify(block)}] } } })`,
  )

test('an edit to one part of a label leaves the others as a person wrote them', async () => {
  const board = await newBoard({ shapes: [USERS] })
  const marks = [{ type: 'link', attrs: { href: 'https://example.com' } }]
  const linked = { type: 'paragraph', content: [{ type: 'text', text: 'site text', marks }] }
  await addBlock(board, 'users', linked)
  for (const change of [
    { color: 'red' },
    { text: 'people' },
    { sub: 'all' },
    { sub: '' },
    { type: 'folder' },
  ]) {
    await board.draw({ shapes: [{ id: 'users', ...change }] })
    expect((await richTextOf(board, 'users')).content).toContainEqual(linked)
  }
})

test("a row never becomes the second line when someone else's text wins", async () => {
  const board = await newBoard({ shapes: [{ ...USERS, sub: '' }] })
  await run(board, `editor.updateShape({ id: 'users', type: 'geo', meta: { hasSub: true } })`)
  expect((await board.shapes()).users).toMatchObject({ rows: USERS.rows })
  expect((await board.shapes()).users.sub).toBeUndefined()
})

test.each(['rectangle', 'note'])(
  'an entity that becomes a %s and an entity again has its rows',
  async (type) => {
    const board = await newBoard({ shapes: [{ ...USERS, sub: '' }] })
    for (const each of [type, 'entity']) await board.draw({ shapes: [{ id: 'users', type: each }] })
    expect((await board.shapes()).users).toMatchObject({ text: 'users', rows: USERS.rows })
  },
)

test('a row whose first word is a type is named by its second', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'a', text: 'A' },
      { id: 'user', text: 'User', rows: ['+String name', '+String email', '+at(i: int)', '+at(key: Key)'] },
    ],
    arrows: ['email', '+at(key: Key)'].map((toAt) => ({ from: 'a', to: 'user', toAt })),
  })
  expect(
    Object.values(await board.arrows())
      .map(({ toAt }) => toAt)
      .toSorted(),
  ).toEqual(['+at(key: Key)', 'email'])
})

test('a Mermaid revision takes away only the second lines and end texts that it gave', async () => {
  const version = (more: string, ends: string) => ({
    diagram: 'd',
    mermaid: `classDiagram\nclass A\nclass B\n${more}\nA ${ends} --> B`,
  })
  const board = await newBoard(version('<<interface>> A', '"1"'))
  await board.draw({ shapes: [{ id: 'd.B', sub: 'mine' }], arrows: [{ id: 'd.A>d.B', headText: 'n' }] })
  await board.draw(version('', ''))
  const [shapes, arrow] = [await board.shapes(), (await board.arrows())['d.A>d.B']]
  expect([shapes['d.A'].sub, shapes['d.B'].sub]).toEqual([undefined, 'mine'])
  expect([arrow.headText, arrow.tailText]).toEqual(['n', undefined])
})

test('an icon grows with its shape, and keeps its size when its caption gets shorter', async () => {
  const board = await newBoard({
    shapes: [{ id: 'a', type: 'icon', icon: 'lock', text: 'A caption of two lines or even more' }],
  })
  const side = async () => Number(/<image [^>]*?width="(\d+)"/.exec(String(await board.export('svg')))[1])
  const natural = await side()
  await board.draw({ shapes: [{ id: 'a', text: 'One line' }] })
  expect(await side()).toBe(natural)
  await board.draw({ shapes: [{ id: 'a', w: 300, h: 300 }] })
  expect(await side()).toBeGreaterThan(240)
})
