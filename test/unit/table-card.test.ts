import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { kind } from '../../cards/table/card.ts'
import { typedColumnsOf } from '../../cards/table/columns.ts'
import { readTable } from '../../cards/table/read.ts'
import { sortedRows } from '../../cards/table/sort.ts'
import { csvOf } from '../../cards/table/write.ts'
import { LIMITS } from '../../protocol/limits.ts'

const content = (text: string) => ({ title: '', text, options: {} })
const read = async (text: string) => kind.read(content(text))
const blocksOf = async (text: string, w = 600, lines = 100) =>
  kind.blocks(content(text), { room: { w, h: 400 }, theme: 'light', lines })
const meaningOf = (...cells: string[]) =>
  typedColumnsOf({ head: ['a'], rows: cells.map((cell) => [cell]) })[0]

const CLEAN = 'name,age,city\nAda,36,"Paris, FR"\nBob,7,Oslo\n'
const SEMICOLONS = 'name;age;city\nAda;36;Paris, FR\nBob;7;Oslo'

describe('reading', () => {
  test.each(
    Object.entries({
      semicolons: SEMICOLONS,
      tabs: SEMICOLONS.replaceAll(';', '\t'),
      pipes: SEMICOLONS.replaceAll(';', '|'),
      'a sep= line': `sep=:\n${SEMICOLONS.replaceAll(';', ':')}`,
      padding: ' name , age , city \nAda, 36, "Paris, FR" \nBob, 7, Oslo',
      'quotes everywhere': '"name","age","city"\n"Ada","36","Paris, FR"\n"Bob","7","Oslo"',
      'empty rows and columns': '\n,name,age,city,,\n,Ada,36,"Paris, FR",,\n  \n,Bob,7,Oslo,,\n,,,,,\n',
      'a title': `People, by age\n${SEMICOLONS}`,
      'notes that a spreadsheet padded': `People,,\nExported:,today,\n,,\n${CLEAN}`,
      'names of groups': `Who,,Where\n${CLEAN}`,
      'a code fence': `\`\`\`csv\n${CLEAN}\`\`\`\n`,
      Markdown:
        '## People\n\n| name | age | city |\n|:--|--:|---|\n| Ada | 36 | Paris, FR |\n| Bob | 7 | Oslo |',
      'JSON objects': '[{"name":"Ada","age":36,"city":"Paris, FR"},{"city":"Oslo","name":"Bob","age":7}]',
      'JSON arrays': '[["name","age","city"],["Ada",36,"Paris, FR"],["Bob",7,"Oslo"]]',
    }),
  )('a file with %s gives the card of the clean one', async (_, text) => {
    expect(await read(text)).toMatchObject({
      text: CLEAN,
      summary: '2 rows: name, age, city',
      w: (await read(CLEAN)).w,
    })
  })

  test('whatever is left out or renamed is reported', async () => {
    expect(await read('Sales\n\na,a,,b,\n1,2,3,4,\n\n5,6\n')).toMatchObject({
      title: 'Sales',
      text: 'a,a 2,Column 3,b\n1,2,3,4\n5,6,,\n',
      repairs: [
        expect.stringContaining('line 1: "Sales" is above the header'),
        'line 5: empty → left out',
        '1 column with no heading and no values → left out',
        expect.stringContaining('line 6: fewer cells'),
        'column 2 has the heading of an earlier one → "a 2"',
        'column 3 has no heading → "Column 3"',
      ],
    })
    expect((await read(CLEAN)).repairs).toEqual([])
  })

  test.each([
    [
      'a;b\n1,5;2,5\n3,5;4,5',
      [
        ['1,5', '2,5'],
        ['3,5', '4,5'],
      ],
    ],
    [
      'id,tags\n1,a;b\n2,c;d',
      [
        ['1', 'a;b'],
        ['2', 'c;d'],
      ],
    ],
    ['note\nfirst; second\nthird\nfourth', [['first; second'], ['third'], ['fourth']]],
    ['a,b\n"two\nlines",5" nail', [['two\nlines', '5" nail']]],
    ['[{"id":12345678901234567890,"2024":1.50,"o":{"x":1}}]', [['12345678901234567890', '1.50', '{"x":1}']]],
    ['a | b\n--|--\nx \\| y | z', [['x | y', 'z']]],
  ])('cells keep their text: %j', (text, rows) => expect(readTable(text).rows).toEqual(rows))

  test.each([
    ['a,b\n"x\ny",1\n2,"open\n3,4', 'line 4: a quote opens here and is never closed'],
    ['a,b\n"Big" Joe,"1"\n', 'line 2: a quote opens here and is not closed'],
    ['a,b\n"x\ny",1\n1,2\n1,234,5', 'line 5: this row has 3 cells, and the header on line 1 has 2'],
    ['a,b\n1,2,3\n4,5,6', 'line 2: this row has 3 cells'],
    ['price\n1,5\n2,5', 'line 2: this row has 2 cells'],
    ['a,b;c\n1,2;3', 'line 1: commas and semicolons divide the rows equally well'],
    ['[{"a":1},\n{"a" 2}]', 'line 2, column 6: not valid JSON: colon expected'],
    ['[{"a":1},\n[2]]', 'line 2: row 2 is not an object'],
    [Array.from({ length: LIMITS.tableColumns + 1 }, (_, i) => `c${i}`).join(), 'the limit is 200'],
  ])('what is broken or ambiguous is refused at its place: %#', (text, message) =>
    expect(read(text)).rejects.toThrow(message),
  )

  test('the clean text of any table reads as that table', async () => {
    const piece = fc.constantFrom(...'a b 1 , ; | " - # [ { ] ``` sep= é 1,5'.split(' '), ' ', '\t', '\n')
    const cell = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join('').trim())
    const tables = fc.uniqueArray(cell.filter(Boolean), { minLength: 1, maxLength: 4 }).chain((head) => {
      const row = fc.array(cell, { minLength: head.length, maxLength: head.length })
      return fc.record({
        head: fc.constant(head),
        rows: fc.array(
          row.filter((cells) => cells.some(Boolean)),
          { maxLength: 4 },
        ),
      })
    })
    await fc.assert(
      fc.property(
        tables,
        ({ head, rows }) =>
          void expect(readTable(csvOf({ head, rows }))).toMatchObject({ head, rows, repairs: [] }),
      ),
      { seed: 6, numRuns: 2000 },
    )
  })
})

describe('columns', () => {
  test.each([
    [
      ['1,234.5', '12%', '$3', '(4)', '−5', '-$6', '7-', '1e3', 'n/a', ''],
      [1234.5, 12, 3, -4, -5, -6, -7, 1000, null, null],
    ],
    [
      ['1.234,5', '1.234', '1\u00a0234,5 €'],
      [1234.5, 1234, 1234.5],
    ],
    [
      ['1.234', '0.5'],
      [1.234, 0.5],
    ],
    [
      ['1,234', '12,34,567'],
      [1234, 1234567],
    ],
  ])('%j are numbers', (cells, values) => expect(meaningOf(...cells)).toEqual({ type: 'number', values }))

  test('a value that can be read two ways is never guessed at in silence', async () => {
    const evident = 'a;b\n1.234;0,5'
    expect(typedColumnsOf(readTable(evident))[0].values).toEqual([1234])
    expect((await read(evident)).repairs).toEqual([expect.stringContaining('"1.234" could be 1.234 or 1234')])
    expect((await read('a;b\n1,234;x')).repairs).toEqual([
      expect.stringContaining('"1,234" could be 1234 or 1.234'),
    ])
    expect(typedColumnsOf(readTable('a;b;c\n1.234;0,5;0.5'))[0].type).toBe('text')
    expect(meaningOf('01/02/2024')).toMatchObject({
      type: 'text',
      doubt: expect.stringContaining('the day or the month'),
    })
    expect(meaningOf('01/02/2024', '13/02/2024').values[0]).toBe('2024-02-01T00:00:00')
    expect(meaningOf('1', '2', 'about 3')).toMatchObject({
      type: 'text',
      doubt: expect.stringContaining('"about 3"'),
    })
  })

  test('rows sort by value, with missing ones last either way', () => {
    const table = readTable('n,d,t\n"1,000",2 Feb 2024,b10\n,,\n9,1 Mar 2023,B9\n,,c\n(5),10 Jan 2024,')
    const sorted = (i: number, order) =>
      sortedRows(table.rows, typedColumnsOf(table)[i], order).map((row) => row[i])
    expect(sorted(0, 'ascending')).toEqual(['(5)', '9', '1,000', ''])
    expect(sorted(0, 'descending')).toEqual(['1,000', '9', '(5)', ''])
    expect(sorted(1, 'ascending')).toEqual(['1 Mar 2023', '10 Jan 2024', '2 Feb 2024', ''])
    expect(sorted(2, 'ascending')).toEqual(['B9', 'b10', 'c', ''])
  })
})

test('a row of totals is reported, and stays at the foot', async () => {
  const text = 'item,n\nA,1\nB,2\nTotal,3\n'
  expect(await read(text)).toMatchObject({
    text,
    repairs: [expect.stringContaining('the last row is totals')],
  })
  const table = readTable(text)
  expect(sortedRows(table.rows, typedColumnsOf(table)[1], 'descending').map(([item]) => item)).toEqual([
    'B',
    'A',
    'Total',
  ])
})

describe('showing', () => {
  test('numbers are on the right, and rows past the limit are cut with a note', async () => {
    const [table, note] = await blocksOf(CLEAN, 600, 1)
    expect(table).toMatchObject({
      columns: [{ align: 'start' }, { align: 'end' }, { align: 'start' }],
      rows: { length: 1 },
    })
    expect(JSON.stringify(note)).toContain('The first 1 of 2 rows')
  })

  test('a picture of a wide table has the columns that can be read, and says so', async () => {
    const [note, table] = await blocksOf(Array.from({ length: 40 }, (_, i) => `heading ${i}`).join())
    expect(table).toMatchObject({ head: { length: 5 } })
    expect(JSON.stringify(note)).toContain('The first 5 of 40 columns')
  })

  test('an empty table is a card with a hint', async () => {
    expect(await read(' \n')).toEqual({ summary: 'empty', text: '' })
    expect(JSON.stringify(await blocksOf(''))).toContain('paste CSV')
  })

  test('a download has no formula, and keeps its negative numbers', () => {
    const rows = ['=SUM(A1)', '+1+1', '-2+3', '@cmd', '-5', '-1,234.5', '-1e3', 'x;=1', 'é'].map((cell) => [
      cell,
    ])
    expect(kind.download!(content(csvOf({ head: ['=h'], rows }))).split('\r\n')).toEqual([
      ...[`\uFEFF"'=h"`, `"'=SUM(A1)"`, `"'+1+1"`, `"'-2+3"`, `"'@cmd"`],
      ...['-5', '"-1,234.5"', '-1e3', "x;'=1", 'é', ''],
    ])
  })
})
