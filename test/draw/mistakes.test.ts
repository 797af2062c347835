import { describe, expect, test } from 'vitest'
import { jsonSchemaOf } from '../../protocol/json-schema.ts'
import { OPERATIONS } from '../../protocol/operations.ts'
import { repairBySchema } from '../../protocol/repair/by-schema.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { openTab } from '../support/tab.ts'

test('no operation loses an empty string that its field takes', () => {
  const fields = Object.entries(OPERATIONS).flatMap(([operation, { input }]) =>
    Object.keys(input.shape)
      .filter((name) => input.shape[name].safeParse('').success)
      .map((name) => ({
        field: `${operation}.${name}`,
        isKept: name in repairBySchema(jsonSchemaOf(input), { [name]: '' }, '', () => {}),
      })),
  )
  expect(fields).toContainEqual({ field: 'updateTask.owner', isKept: true })
  expect(fields.filter(({ isKept }) => !isKept)).toEqual([])
})

describe('a small mistake is repaired and reported', () => {
  test('a colour, a blank and a number in quotes, and an open tab takes the result', async () => {
    const board = await newBoard()
    const tab = await openTab(board)
    const { repairs } = await board.draw({
      shapes: [{ id: 'a', color: 'purple', align: '', x: '120', y: 0 }],
    })
    expect(repairs).toEqual([
      'shapes[0].color: purple → violet',
      'shapes[0].align: "" → left out',
      'shapes[0].x: "120" → 120',
    ])
    await tab.settled()
    expect(tab.records()['shape:a']).toMatchObject({ x: 120, props: { color: 'violet', align: 'middle' } })
  })

  test.each([
    [{ nodes: [{ id: 'a', label: 'Hi' }] }, { text: 'Hi' }, '"label" → "text"'],
    [{ shapes: { id: 'a' } }, {}, 'a list of one'],
    [{ shapes: '[{"id":"a"}]' }, {}, 'JSON text'],
    [{ shapes: [{ id: 'a', type: 'circle' }] }, { type: 'ellipse' }, 'circle → ellipse'],
    [{ shapes: [{ id: 'a', type: 'diamnd' }] }, { type: 'diamond' }, 'diamnd → diamond'],
    [{ shapes: [{ id: 'a', color: '#ff0000' }] }, { color: 'red' }, '#ff0000 → red'],
    [{ shapes: [{ id: 'a', fill: 'green' }] }, { color: 'green' }, 'solid, with color green'],
    [{ shapes: [{ id: 'a', text: 42, w: null }] }, { text: '42' }, 'null → left out'],
    [{ shapes: [{ id: 'a', type: 'note', h: 50 }] }, { h: 200 }, 'a note has none'],
    [
      {
        shapes: [
          { id: 'a', text: 'One' },
          { id: 'a', color: 'red' },
        ],
      },
      { text: 'One', color: 'red' },
      'merged',
    ],
    [{ shapes: [{ id: 'a' }, { type: 'arrow', from: 'a', to: 'a' }] }, {}, 'moved to "arrows"'],
    [{ nodes: [{ text: 'No id' }] }, { text: 'No id' }, 'missing →'],
    [{ shapes: '[{"id":"a","fill":"green"}]' }, { color: 'green' }, 'solid, with color green'],
  ])('%j', async (call, shape, repair) => {
    const board = await newBoard()
    expect((await board.draw(call)).repairs.join('\n')).toContain(repair)
    expect((await board.listing()).shapes).toMatchObject([shape])
  })

  test('the same repair of many shapes is one line', async () => {
    const shapes = ['a', 'b', 'c'].map((id) => ({ id, color: 'gray' }))
    expect((await (await newBoard()).draw({ shapes })).repairs).toEqual([
      'shapes[0].color: gray → grey (and 2 more)',
    ])
  })
})

describe('what cannot be repaired fails the whole call, and names the field and the fix', () => {
  const standing = {
    shapes: [
      box('orders', 0, 0, { text: 'Cart' }),
      box('db', 400, 0),
      { id: 'f', type: 'frame', x: 0, y: 900 },
    ],
    arrows: [{ from: 'orders', to: 'db' }],
  }

  test.each([
    [
      {
        arrows: [
          { from: 'db', to: 'new' },
          { from: 'db', to: 'ordrs' },
        ],
      },
      'arrows[1].to',
      'Did you mean "orders"?',
    ],
    [{ arrows: [{ from: 'db', to: 'Cart' }] }, 'arrows[0].to', 'has the id "orders"'],
    [{ arrows: [{ from: 'db' }] }, 'arrows[0].to', 'each end'],
    [{ arrows: [{ from: 'db', to: 'orders>db' }] }, 'arrows[0].to', 'Use a shape'],
    [{ arrows: [{ id: 'db', from: 'db', to: 'orders' }] }, 'arrows[0].id', 'another id'],
    [{ arrows: [{ from: 'db', to: 'orders' }], remove: ['orders'] }, 'arrows[0].to', 'no shape'],
    [{ shapes: [{ id: 'a', color: 'plaid' }] }, 'shapes[0].color', 'Use one of: black, grey'],
    [{ shapes: [{ id: 'a', colr: 'red' }] }, 'shapes[0].colr', 'Did you mean "color"?'],
    [{ shapes: [{ id: 'a', x: 'left' }] }, 'shapes[0].x', 'expected a number'],
    [{ shapes: [{ id: 'a', w: -5 }] }, 'shapes[0].w', 'the least is 1'],
    [{ shapes: [{ id: 'a', in: 'db' }] }, 'shapes[0].in', 'only a frame or a group'],
    [{ shapes: [{ id: 'f', in: 'f' }] }, 'shapes[0].in', 'inside itself'],
    [{ shapes: [{ id: 'a', in: 'f' }], remove: ['f'] }, 'shapes[0]', 'another "in"'],
    [{ shapes: [{ id: 'f', type: 'note' }] }, 'shapes[0].type', '"remove"'],
    [{ shapes: [{ id: 'g', type: 'group' }] }, 'shapes[0]', 'two or more'],
    [{ shapes: [{ id: 'a', type: 'pen' }] }, 'shapes[0].points', 'missing'],
    [{ shapes: [{ id: 'a', src: 'cat.png' }] }, 'shapes[0].src', 'http(s) URL'],
    [{ shapes: [{ id: 'a', src: 'data:text/plain,hello' }] }, 'shapes[0].src', 'not a PNG'],
    [{ shapes: [{ id: '_99' }] }, 'shapes[0].id', 'Choose a word'],
    [{ shapes: [{ id: 'orders>db', text: 'x' }] }, 'shapes[0].id', '"arrows"'],
    [
      { shapes: [{ id: 'a', place: { side: 'left', of: 'a' } }] },
      'shapes[0].place.of',
      'Leave one "place" out',
    ],
    [{ shapes: [7] }, 'shapes[0]', 'expected an object'],
    [{ arrange: [{ op: 'align', ids: ['db'] }] }, 'arrange[0].to', 'left, center'],
    [{ arrange: [{ op: 'pack' }] }, 'arrange[0].ids', 'missing'],
    [{ expect: 999 }, 'expect', "the board's clock is only 1"],
  ])('%j', async (call, field, fix) => {
    const board = await newBoard(standing)
    const problem = await board.refuses({ shapes: [box('new', 0, 300)], ...call })
    expect(problem).toMatchObject({ status: 400, field, detail: expect.stringContaining(fix) })
    expect(await board.clock()).toBe(1)
    expect(Object.keys(await board.shapes())).toEqual(['orders', 'db', 'f'])
    expect(await board.text()).not.toContain('new')
  })

  test.each([
    ['cut short', '{"shapes":[{"id":"a"},{"id":', 'bad_json', 'cut short'],
    ['not UTF-8', Buffer.from('{"shapes":[{"id":"é"}]}', 'latin1'), 'bad_json', 'Save it as UTF-8'],
    ['not an object', '[]', 'bad_input', 'a JSON object'],
    [
      'nested without end',
      `{"shapes":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
      'bad_input',
      'expected an object',
    ],
  ])('a body that is %s', async (_name, body, code, fix) => {
    const board = await newBoard()
    expect(await board.refuses(body)).toMatchObject({
      status: 400,
      code,
      detail: expect.stringContaining(fix),
    })
    expect(await board.clock()).toBe(0)
  })
})
