import Papa from 'papaparse'
import { Problem } from '../../protocol/problem.ts'
import { extentOf, type Grid, isFilled, lineCounter, type Row } from './grid.ts'
import { headerAmong } from './header.ts'

const SEPARATORS: Record<string, string> = { ',': 'commas', ';': 'semicolons', '\t': 'tabs', '|': 'pipes' }
/** Excel's way to name the separator. A spreadsheet that saves it again adds empty cells. */
const DECLARED = /^(\s*)sep=([^\n"])[,;\t ]*(?=\n|$)/i
const QUOTED = '"[^"]*(?:""[^"]*)*"'
const SAMPLE = 200

/** The text with its quoted cells emptied, whichever the separator is. */
export const outsideQuotes = (text: string): string =>
  text.replace(new RegExp(`(?<=^|[,;\t|\n]) *${QUOTED}`, 'g'), '""')

function parse(text: string, separator: string, preview = 0): { rows: Row[]; fault?: Problem } {
  // papaparse takes a quote that follows a space for text.
  const start = `(?<=^|[\n\\u{${separator.codePointAt(0)!.toString(16)}}])`
  const tight = text.replace(new RegExp(`${start} *(${QUOTED})`, 'gu'), '$1').trimEnd()
  const lineAt = lineCounter(tight)
  const rows: Row[] = []
  let fault: Problem | undefined
  let offset = 0
  Papa.parse<string[]>(tight, {
    delimiter: separator,
    newline: '\n',
    preview,
    step({ data, errors: [error], meta }) {
      rows.push({ line: lineAt(offset), cells: data.map((cell) => cell.trim()) })
      if (error) {
        const cause =
          error.code === 'MissingQuotes' ? 'is never closed' : 'is not closed at the end of its cell'
        fault ??= new Problem(
          'bad_input',
          `line ${lineAt(error.index ?? offset)}: a quote opens here and ${cause}. Close it, and write a quote inside a cell as "".`,
        )
      }
      offset = meta.cursor
    },
  })
  return { rows, fault }
}

/** Scores a separator: how many rows it splits without exceeding the header, and into how many columns. */
function fitOf(
  text: string,
  separator: string,
): { separator: string; rows: number; columns: number; line: number } {
  const filled = parse(text, separator, SAMPLE).rows.filter(isFilled)
  const table = filled.slice(headerAmong(filled))
  const columns = table[0]?.cells.length ?? 0
  const fitting = table.filter((row) => row.cells.length > 1 && extentOf(row) <= columns)
  return { separator, rows: columns > 1 ? fitting.length : 0, columns, line: table[0]?.line ?? 1 }
}

/** papaparse's own guess is misled by a title and by decimal commas, and does not tell of a tie. */
function separatorOf(text: string): string {
  const bare = outsideQuotes(text)
  const used = Object.keys(SEPARATORS).filter((separator) => bare.includes(separator))
  const [best, second] = used
    .map((separator) => fitOf(text, separator))
    .toSorted((a, b) => b.rows - a.rows || b.columns - a.columns)
  if (!best?.rows) return ','
  if (second?.rows !== best.rows || second.columns !== best.columns) return best.separator
  throw new Problem(
    'bad_input',
    `line ${best.line}: ${SEPARATORS[best.separator]} and ${SEPARATORS[second.separator]} divide the rows equally well. ` +
      `Say which is the separator with a first line such as sep=${second.separator === '\t' ? ',' : second.separator}`,
  )
}

export function separatedGrid(source: string): Grid {
  const text = source.replace(DECLARED, '$1')
  const separator = DECLARED.exec(source)?.[2] ?? separatorOf(text)
  const { rows, fault } = parse(text, separator)
  if (fault) throw fault
  return { rows, separator }
}
