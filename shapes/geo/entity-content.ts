import { detailsOf } from '../details.ts'
import type { TextRun } from '../rich-text.ts'
import { measureRuns, runsOf, scaledFont, type Words } from '../words.tsx'
import { iconSideOf, labelSize } from './box-content.ts'
import { type Content, ICON_GAP, type Layout, NO_CONTENT } from './content.ts'
import { namesOfRows, parseRow, type Row } from './rows.ts'

/** In pixels: the space at each side, between columns, around the title and around each row. */
export const SPACE = { side: 14, column: 16, title: 10, row: 4, rule: 4 }
/** In font sizes: where a title, a cell and a comment wrap. */
const WRAP = { title: 26, cell: 26, comment: 16 }
export const ROW_SCALE = 0.89
const KEY_SCALE = 0.66

/** The title band of an entity or a legend, with its height and the width that it needs. */
export function titleContent(layout: Layout, isCentred: boolean): Content {
  const { shape, w, font } = layout
  const { icon } = detailsOf(shape)
  const side = iconSideOf(layout)
  const beside = side && side + ICON_GAP
  const natural = labelSize(layout, WRAP.title * font.fontSize)
  const needsW = 2 * SPACE.side + beside + natural.w + 2
  const room = Math.max(w, needsW) - 2 * SPACE.side - beside
  const text = labelSize(layout, room)
  const block = Math.max(side, text.h)
  const h = block && block + 2 * SPACE.title
  return {
    ...NO_CONTENT,
    label: { x: SPACE.side + beside, y: (h - text.h) / 2, w: room, h: text.h },
    align: isCentred && !icon ? 'center' : 'start',
    mainHeight: text.mainHeight,
    icons: icon ? [{ name: icon, box: { x: SPACE.side, y: (h - side) / 2, w: side, h: side } }] : [],
    needs: { w: needsW, h },
  }
}

/** A title over rows in aligned columns: keys, name, type and comment. A line parts fields from methods. */
export function entityContent(layout: Layout): Content {
  const { editor, parts, font } = layout
  const title = titleContent(layout, true)
  const rows = parts.rows.map(parseRow)
  const names = namesOfRows(rows)
  const rowFont = scaledFont(font, ROW_SCALE)
  const columns = [
    {
      runs: ({ keys }: Row) => (keys ? runsOf(keys, 'bold') : []),
      font: scaledFont(font, KEY_SCALE),
      isQuiet: true,
    },
    { runs: ({ first }: Row) => first, font: rowFont },
    { runs: ({ type }: Row) => type, font: rowFont, isQuiet: true },
    {
      runs: ({ comment }: Row) => (comment ? runsOf(comment) : []),
      font: rowFont,
      isQuiet: true,
      wrap: WRAP.comment,
    },
  ]

  // Fields and methods have columns of their own, since a method's name is much the longer.
  const sections = Map.groupBy(
    rows.filter((row) => row !== undefined),
    ({ isMethod }) => isMethod,
  )
  const widthOf = (runs: TextRun[], column: (typeof columns)[number]): number =>
    runs.length > 0
      ? measureRuns(editor, runs, column.font, (column.wrap ?? WRAP.cell) * column.font.fontSize).w + 2
      : 0
  const widths = new Map(
    [...sections].map(([isMethod, members]) => [
      isMethod,
      columns.map((column) => Math.max(...members.map((row) => widthOf(column.runs(row), column)))),
    ]),
  )

  const content: Content = { ...title, words: [], rules: [], rows: [], needs: { ...title.needs } }
  const lineHeight = measureRuns(editor, runsOf('x'), rowFont).h
  let y = title.needs.h
  const addRule = (): void => {
    if (content.rules.at(-1) === y - SPACE.rule) return
    if (content.rows.length > 0) y += SPACE.rule
    if (y > 0) content.rules.push(y)
    y += SPACE.rule
  }
  for (const [i, row] of rows.entries()) {
    if (!row || i === 0 || row.isMethod !== rows[i - 1]?.isMethod) addRule()
    if (!row) continue
    let x = SPACE.side
    const cells = columns.flatMap((column, j): Words[] => {
      const [runs, w] = [column.runs(row), widths.get(row.isMethod)![j]!]
      const left = x
      if (w > 0) x += w + (j === 0 ? SPACE.column / 2 : SPACE.column)
      if (runs.length === 0) return []
      const { h } = measureRuns(editor, runs, column.font, w)
      const box = { x: left, y: y + SPACE.row + Math.max(0, (lineHeight - h) / 2), w, h }
      return [{ runs, box, font: column.font, align: 'start', isQuiet: column.isQuiet }]
    })
    content.words.push(...cells)
    content.rows.push({ index: i, names: names[i]!, y: y + SPACE.row + lineHeight / 2 })
    content.needs.w = Math.max(content.needs.w, x - SPACE.column + SPACE.side)
    y += Math.max(lineHeight, ...cells.map(({ box }) => box.h)) + 2 * SPACE.row
  }
  content.needs.h = y + (rows.length > 0 ? SPACE.rule : 0)
  return content
}
