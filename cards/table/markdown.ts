import type { Grid } from './grid.ts'
import { outsideQuotes } from './separated.ts'

/** The row of dashes under the header. psql draws its crossings as plus signs. */
const isRule = (line = ''): boolean => /^[\s|:+-]+$/.test(line) && /[|+]/.test(line) && line.includes('-')

const headerIn = (lines: string[]): number =>
  lines.findIndex((line, i) => line.includes('|') && isRule(lines[i + 1]))

const cellsOf = (line: string): string[] =>
  line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll('\\|', '|').trim())

export function markdownGrid(text: string): Grid | undefined {
  if (!text.includes('|')) return undefined
  const bare = outsideQuotes(text).split('\n')
  const at = headerIn(bare)
  // Further down, a row of dashes is a row of missing values.
  if (at < 0 || at !== bare.findIndex((line) => line.includes('|'))) return undefined
  const lines = text.split('\n')
  const header = headerIn(lines)
  if (header < 0) return undefined
  const rows = lines.map((line, i) => ({
    line: i + 1,
    cells: i < header ? [line.replace(/^#+ /, '').trim()] : cellsOf(line),
  }))
  return { rows: rows.toSpliced(header + 1, 1), header }
}
