import { describe, expect, test } from 'vitest'
import { kind } from '../../cards/chart/card.ts'
import { paletteOf } from '../../cards/palette.ts'
import { LIMITS } from '../../protocol/limits.ts'

const values = ['Jan', 'Feb', 'Mar'].map((name, i) => ({ name, value: 10 * i + 5 }))
const encoding = { x: { field: 'name' }, y: { field: 'value' } }
const FED = { mark: 'bar', encoding }
const BAR = { ...FED, data: { values } }
const ROOM = { w: 500, h: 300 }

const content = (spec: object | string) => ({
  title: '',
  text: typeof spec === 'string' ? spec : JSON.stringify(spec),
  options: {},
})
const read = async (spec: object | string) => kind.read(content(spec))
const shown = async (spec: object, setting = {}) =>
  (await kind.blocks(content(spec), { room: ROOM, theme: 'light', lines: 100, ...setting }))[0]
const labelsOf = (block) => [...block.markup.matchAll(/>([^<]+)<\/text>/g)].map(([, label]) => label)
const withY = (y: object) => ({
  ...BAR,
  encoding: { ...encoding, y: { field: 'value', type: 'quantitative', ...y } },
})
const calculating = (...expressions: string[]) => ({
  ...BAR,
  transform: expressions.map((calculate) => ({ calculate, as: 'name' })),
})
const counting = (stop: number) => ({
  mark: 'point',
  data: { sequence: { start: 0, stop, as: 'n' } },
  encoding: { x: { field: 'n', type: 'quantitative' } },
})

describe('drawing', () => {
  test.each(['constructor', 'toString', '__proto__'])(
    'a column and a category may be named %s',
    async (name) => {
      const spec = {
        mark: 'bar',
        transform: [{ filter: `datum.${name} != 'Haas'` }],
        encoding: { x: { field: name }, y: { field: 'wins', aggregate: 'sum' }, color: { field: name } },
      }
      const labels = labelsOf(await shown(spec, { feed: `${name},wins\nFerrari,3\nHaas,1\n${name},2` }))
      expect(labels.slice(0, 3)).toEqual(['Ferrari', name, name])
    },
  )

  test.each([
    ['spreadsheet serials', 45_337, 45_731.5],
    ['yyyymmdd', 20_240_215, 20_250_315],
    ['Unix seconds', 1_707_955_200, 1_742_040_000],
    ['milliseconds', 1_707_955_200_000, 1_742_040_000_000],
  ])('dates may be %s', async (_name, first, last) => {
    const x = { field: 'day', timeUnit: 'yearmonth', type: 'ordinal' }
    const spec = { mark: 'bar', encoding: { x, y: { field: 'n' } } }
    const labels = labelsOf(await shown(spec, { feed: `day,n\n${first},1\n${last},2` }))
    expect(labels.slice(0, 2)).toEqual(['Feb 2024', 'Mar 2025'])
  })

  test('a bare spec fills its room, with its numbers on a scale and its categories in order', async () => {
    expect(await read({ ...BAR, title: 'Sales' })).toMatchObject({
      summary: 'bar of value by name, 3 rows',
      title: 'Sales',
      repairs: [],
    })
    const block = await shown(BAR, { theme: 'dark' })
    expect(block).toMatchObject({
      type: 'svg',
      ...ROOM,
      markup: expect.stringContaining(paletteOf('dark').text),
    })
    expect(labelsOf(block)).toEqual(['Jan', 'Feb', 'Mar', 'name', '0', '5', '10', '15', '20', '25', 'value'])
  })

  test('several views share the room', async () => {
    const { w, h } = await shown({ data: { values }, hconcat: [FED, { ...FED, mark: 'line' }] })
    expect([w / ROOM.w, h / ROOM.h]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)])
  })

  test('with no data it waits for a table, and then reads its numbers as the table does', async () => {
    expect((await read(FED)).summary).toBe('bar of value by name, fed by an arrow from a table')
    expect(JSON.stringify(await shown(FED))).toContain('Draw an arrow from a table')
    const spec = { mark: 'text', encoding: { y: { field: 'name' }, text: { field: 'net.eur' } } }
    const block = await shown(spec, { feed: 'name;net.eur\nA;1.234,5 €\nB;(2,5)\nTotal;1.232' })
    expect(labelsOf(block)).toEqual(['A', 'B', 'name', '1234.5', '−2.5'])
  })

  test('a date is the day that is written', async () => {
    const spec = {
      mark: 'text',
      encoding: { text: { field: 'day', type: 'temporal', format: '%Y-%m-%d %H' } },
    }
    expect(labelsOf(await shown(spec, { feed: 'day\n31/01/2024\n01/02/2024' }))).toEqual([
      '2024-01-31 00',
      '2024-02-01 00',
    ])
    expect(JSON.stringify(await shown(spec, { feed: 'day\n01/02/2024' }))).toContain(
      'the day or the month first',
    )
  })

  test('a table that does not suit the spec gives a message in the card', async () => {
    expect(JSON.stringify(await shown(FED, { feed: 'name,values\nA,1' }))).toContain(
      'encoding.y.field: the data has no field',
    )
    const summed = { ...FED, encoding: { y: { field: 'value', aggregate: 'sum' } } }
    expect(JSON.stringify(await shown(summed, { feed: 'value\n1\n2\nabout 3' }))).toContain('about 3')
  })

  test('a layer of constants needs no data', async () => {
    const goal = { mark: 'text', encoding: { y: { datum: 20 }, text: { value: 'Goal' } } }
    expect(labelsOf(await shown({ layer: [BAR, goal] }))).toContain('Goal')
  })

  test('markup in the data stays text', async () => {
    const { markup } = await shown(FED, { feed: 'name,value\n<script>,1' })
    expect(markup).toContain('&lt;script&gt;')
    expect(markup).not.toContain('<script')
  })

  test('fields that transforms make can be encoded', async () => {
    const spec = {
      ...BAR,
      transform: [{ fold: ['value'] }, { calculate: "replace(upper(datum.key), /A+/g, '4')", as: 'loud' }],
    }
    expect(labelsOf(await shown({ ...spec, encoding: { x: { field: 'loud' } } }))).toContain('V4LUE')
  })
})

test.each([
  ['{\n  "mark": "bar"\n  "data": {}\n}', 'line 3, column 3: not valid JSON: comma expected'],
  ['[]', 'a spec is a JSON object'],
  [{ data: { values } }, 'mark: missing. The choices are arc, area'],
  [{ layer: [BAR, { ...BAR, mark: 'lines' }] }, 'layer[1].mark: "lines" is not a mark. Did you mean "line"?'],
  [{ ...BAR, encoding: { colour: {} } }, 'encoding.colour: "colour" is not a channel. Did you mean "color"?'],
  [withY({ type: 'number' }), 'encoding.y.type: "number" is not a type'],
  [
    withY({ field: 'valeu' }),
    'encoding.y.field: the data has no field "valeu". Did you mean "value"? It has "name", "value".',
  ],
  [withY({ field: 'name' }), 'encoding.y: "name" is not a field of numbers: it has "Jan"'],
  [calculating('datum.value +'), 'transform[0].calculate'],
  [{ ...FED, data: { url: 'rows.csv' } }, 'data.url: a chart fetches nothing'],
  [
    { ...BAR, transform: [{ lookup: 'name', from: { data: { url: 'rows.csv' } } }] },
    'transform[0].from.data.url',
  ],
  [{ ...BAR, mark: 'image' }, 'no image marks'],
  [{ ...BAR, encoding: { href: { field: 'name' } } }, 'encoding.href: a chart is a picture'],
])('a broken spec is refused at its place: %#', (spec, message) =>
  expect(read(spec)).rejects.toThrow(message),
)

test.each([
  [counting(1e12), 'data.sequence makes 1,000,000,000,000 rows'],
  [{ ...FED, data: { values: Array(LIMITS.chartRows + 1).fill(1) } }, 'a chart takes 10,000'],
  [withY({ axis: { tickCount: { expr: 'pow(10, 9)' } } }), '1,000,000,000 ticks'],
  [
    {
      ...BAR,
      data: { values: [{ t: '2001-01-01' }, { t: '2024-01-01' }] },
      encoding: { x: { field: 't', axis: { tickCount: 'second' } } },
    },
    'ticks',
  ],
  [withY({ bin: { step: 1e-9 } }), 'bins'],
  [withY({ bin: { steps: [1e-9] } }), 'bins'],
  [withY({ bin: { base: 1 } }), 'bin.base'],
  [withY({ axis: { format: '999999999d' } }), 'characters wide'],
  [{ ...counting(5000), encoding: { row: { field: 'n' } } }, '5,000 facets'],
  [{ ...counting(5000), encoding: { facet: { field: 'n' } } }, '5,000 facets'],
  [{ ...counting(5000), encoding: { row: { field: 'n' }, column: { field: 'n' } } }, 'facets'],
  [{ repeat: { row: Array(9).fill('a'), column: Array(9).fill('b') }, spec: BAR }, '81 views'],
  [calculating('pad("", 1e9)'), 'pad() makes'],
  [calculating('sequence(1e9)'), 'sequence() makes'],
  [calculating(...Array(40).fill('datum.name + datum.name')), 'an expression makes'],
  [calculating(...Array(40).fill('[datum.name, datum.name]')), 'steps to draw'],
  [calculating('test(/(a+)+$/, datum.name)'), 'could run for too long'],
  [
    { ...counting(5000), transform: [{ calculate: 'sequence(50)', as: 's' }, { flatten: ['s'] }] },
    'flatten makes',
  ],
  [{ ...BAR, transform: [{ density: 'value', steps: 1e9 }] }, 'density makes'],
  [`{"mark":"bar","usermeta":${'['.repeat(50)}${']'.repeat(50)}}`, 'nests 40 deep'],
  [`{"a":${'['.repeat(100_000)}`, 'nests 40 deep'],
])('a spec that would run away is refused: %#', (spec, message) =>
  expect(read(spec)).rejects.toThrow(message),
)
