import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'

const exported = async (board, format: string, more = {}) =>
  (await board.read('export', { format, ...more })).text()

test('any shape or arrow takes a link, which is read back, exported, and found by its file', async () => {
  const file = `src/${crypto.randomUUID()}.ts`
  const links = {
    web: 'https://example.com/?a=1&b="2"',
    zone: `${file}#charge`,
    plan: `${file}#L10-L30`,
    why: '[[Other#db]]',
  }
  const board = await newBoard({
    shapes: [
      { id: 'web', text: 'Web', url: links.web },
      { id: 'zone', type: 'frame', link: links.zone },
      { id: 'plan', type: 'markdown', text: 'Plan', link: links.plan },
      { id: 'why', type: 'text', text: 'Why', link: links.why },
    ],
    arrows: [{ from: 'web', to: 'plan', link: 'docs' }],
  })
  const { shapes, arrows } = await board.listing()
  expect(Object.fromEntries([...shapes, ...arrows].map(({ id, link }) => [id, link]))).toEqual({
    ...links,
    'web>plan': 'docs',
  })
  expect((await board.shapes()).web.type).toBe('rectangle')
  expect(await board.text()).toContain(`link="${links.zone}"`)
  expect((await board.call('where', { file })).shapes.map(({ shape }) => shape).toSorted()).toEqual([
    'plan',
    'zone',
  ])
  expect((await board.call('listRelations')).relations).toMatchObject([{ shape: 'why', target: 'Other#db' }])

  await board.call('setRepository', { url: 'https://example.com/shop/blob/HEAD' })
  for (const format of ['svg', 'html', 'mermaid'])
    expect(await exported(board, format)).toContain(`"https://example.com/shop/blob/HEAD/${file}#L10-L30"`)
  expect(await exported(board, 'svg')).toContain('href="https://example.com/?a=1&amp;b=&quot;2&quot;"')
  const copy = await newBoard({ mermaid: await exported(board, 'mermaid'), diagram: 'd' })
  expect((await copy.shapes())['d.web'].link).toBe('https://example.com/?a=1&b=%222%22')

  await board.draw({
    shapes: [
      { id: 'web', type: 'text' },
      { id: 'zone', link: '' },
    ],
  })
  expect(await board.shapes()).toMatchObject({
    web: { link: links.web },
    zone: expect.not.objectContaining({ link: expect.anything() }),
  })
})

test('a link that could run code or leave the project is refused, and so is a file for the server to read', async () => {
  const board = await newBoard()
  for (const [field, value] of [
    ['link', 'javascript:alert(1)'],
    ['link', '../x'],
    ['file', 'package.json'],
    ['git', 'HEAD'],
  ])
    expect(await board.refuses({ shapes: [{ id: 'a', [field]: value }] })).toMatchObject({
      status: 400,
      field: `shapes[0].${field}`,
    })
})

test('the picture of a change since a snapshot marks what was added, changed and removed', async () => {
  const board = await newBoard({ shapes: ['kept', 'old', 'db'].map((id) => ({ id, text: `Box ${id}` })) })
  await board.call('takeSnapshot', { name: 'Start' })
  await board.draw({
    shapes: [{ id: 'new' }, { id: 'db', color: 'red' }, { id: 'kept', x: 900, y: 0 }],
    remove: ['old'],
  })
  const words = (await exported(board, 'svg', { compare: 'Start' })).match(
    /(?<=>)(added|changed|removed|Before|After)(?=<)/g,
  )
  expect(words.toSorted()).toEqual(['After', 'Before', 'added', 'changed', 'changed', 'removed'])
})
