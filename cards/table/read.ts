import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { count, quote, some } from '../../protocol/wording.ts'
import { extentOf, filledIn, type Grid, isFilled, type Row } from './grid.ts'
import { headerAmong } from './header.ts'
import { jsonGrid } from './json.ts'
import { markdownGrid } from './markdown.ts'
import { separatedGrid } from './separated.ts'

/** Each heading is unique and not empty, and each row has a cell for each heading. */
export interface Table {
  head: string[]
  rows: string[][]
}

export interface TableReading extends Table {
  title?: string
  separator?: string
  repairs: string[]
}

const linesOf = (rows: Row[]): string =>
  `${rows.length === 1 ? 'line' : 'lines'} ${some(
    rows.map(({ line }) => String(line)),
    5,
  )}`

function gridOf(source: string): Grid {
  // A code fence is removed but its line is kept, so that errors have the file's line numbers.
  const text = source
    .replace(/^\uFEFF/, '')
    .trimEnd()
    .replace(/^(\s*)```\w*(\n[^]*)\n```$/, '$1$2')
  return jsonGrid(text) ?? markdownGrid(text) ?? separatedGrid(text)
}

function checkWidths(header: Row, body: Row[]): void {
  const width = header.cells.length
  const long = body.find((row) => extentOf(row) > width)
  if (!long) return
  const ifTitle = long === body[0] ? ` If line ${header.line} is a title, leave an empty line under it.` : ''
  throw new Problem(
    'bad_input',
    `line ${long.line}: this row has ${extentOf(long)} cells, and the header on line ${header.line} has ${width}. ` +
      `Add a heading, or put quotes round a cell that has the separator in it.${ifTitle}`,
  )
}

function namesFor(headings: string[], repairs: string[]): string[] {
  const given = headings.map((heading) => heading.normalize())
  const taken = new Set(given)
  return given.map((heading, i) => {
    if (heading && given.indexOf(heading) === i) return heading
    const base = heading || `Column ${i + 1}`
    let name = base
    for (let n = 2; taken.has(name); n++) name = `${base} ${n}`
    taken.add(name)
    repairs.push(
      `column ${i + 1} has ${heading ? 'the heading of an earlier one' : 'no heading'} → ${quote(name, 60)}`,
    )
    return name
  })
}

export function readTable(text: string): TableReading {
  const grid = gridOf(text)
  const filled = grid.rows.filter(isFilled)
  if (filled.length === 0) return { head: [], rows: [], repairs: [] }
  const header = grid.header === undefined ? filled[headerAmong(filled)]! : grid.rows[grid.header]!
  const at = grid.rows.indexOf(header)
  const notes = grid.rows.slice(0, at).filter(isFilled)
  const below = grid.rows.slice(at + 1)
  const body = below.filter(isFilled)
  checkWidths(header, body)

  const used = new Set<number>()
  for (const { cells } of [header, ...body]) cells.forEach((cell, i) => cell && used.add(i))
  const kept = [...used].toSorted((a, b) => a - b)
  if (kept.length > LIMITS.tableColumns)
    throw new Problem(
      'too_large',
      `line ${header.line}: the table has ${kept.length} columns, and the limit is ${LIMITS.tableColumns}.`,
    )
  if (kept.length * body.length > LIMITS.tableCells)
    throw new Problem(
      'too_large',
      `the table has ${count(body.length, 'row')} of ${kept.length} cells, and the limit is ${LIMITS.tableCells.toLocaleString('en')} cells.`,
    )

  const remarks = notes.map((note) =>
    filledIn(note)
      .join(grid.separator === ',' ? ', ' : ' ')
      .replace(/^#+\s*/, ''),
  )
  const empty = below.filter((row) => !isFilled(row))
  const short = body.filter(({ cells }) => cells.length <= kept.at(-1)!)
  const unused = header.cells.length - kept.length
  const repairs = [
    ...notes.map(
      ({ line }, i) =>
        `line ${line}: ${quote(remarks[i]!, 200)} is above the header → taken for a title, not a row`,
    ),
    ...(empty.length > 0 ? [`${linesOf(empty)}: empty → left out`] : []),
    ...(unused > 0 ? [`${count(unused, 'column')} with no heading and no values → left out`] : []),
    // An object in JSON leaves out what it lacks as a matter of course.
    ...(short.length > 0 && grid.separator
      ? [`${linesOf(short)}: fewer cells than the header → the rest are empty`]
      : []),
  ]
  const cellsOf = ({ cells }: Row): string[] => kept.map((i) => cells[i] ?? '')
  return {
    head: namesFor(cellsOf(header), repairs),
    rows: body.map(cellsOf),
    title: remarks.join(' · ').replace(/\s+/g, ' ') || undefined,
    separator: grid.separator,
    repairs,
  }
}
