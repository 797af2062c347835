import { VALUE_SYNONYMS } from '../../protocol/repair/synonyms.ts'
import { colorOfHex } from '../../protocol/repair/words.ts'
import { COLORS, HEADS, isAddedHead, type Color } from '../../protocol/vocabulary.ts'
import { sliceOfRuns, type TextRun, textOfRuns } from '../rich-text.ts'
import { measureRuns, scaledFont } from '../words.tsx'
import type { Content, Layout, Swatch } from './content.ts'
import { ROW_SCALE, SPACE, titleContent } from './entity-content.ts'

const SAMPLE = { w: 40, h: 22, gap: 12, icon: 26 }
const LINES = ['solid', 'dashed', 'dotted'] as const
/** In font sizes. */
const WRAP = 18

export interface LegendRow extends Omit<Swatch, 'box'> {
  icon?: string
  runs: TextRun[]
}

/** Unlike a field's value, a misspelling is not mended here: "block" is an icon, not black. */
const colorNamed = (word: string): Color | undefined =>
  COLORS.find((color) =>
    [word.toLowerCase(), ...(VALUE_SYNONYMS.get(word.toLowerCase()) ?? []), colorOfHex(word)].includes(color),
  )

/** Reads `blue Service`, `red dashed: Failure` or `postgres = Database`. What is no colour, dash, head or `none` names an icon. */
export function parseLegendRow(runs: TextRun[]): LegendRow {
  const text = textOfRuns(runs)
  const parted = /^([^:=]{1,60})[:=]\s+/.exec(text)
  // Without a colon, the sample is the first word, and a dash that follows it.
  const words = parted
    ? parted[1]!.trim().split(/[\s,]+/)
    : (/^\s*(\S+)(?: +(solid|dashed|dotted)\b)?/.exec(text) ?? []).slice(1).filter(Boolean)
  const dash = LINES.find((line) =>
    words.some((word) => line === word.toLowerCase().replace(/^(line|arrow)$/, 'solid')),
  )
  const color = words.map(colorNamed).find(Boolean)
  const head = HEADS.find(
    (each) => words.includes(each) && (each === 'none' || each === 'diamond' || isAddedHead(each)),
  )
  const start =
    parted?.[0].length ??
    text.length - text.replace(new RegExp(`^\\s*(\\S+\\s*){${words.length}}`), '').length
  const sample =
    head === 'none'
      ? {}
      : (dash ?? color ?? head)
        ? { ...(dash && { dash }), ...(color && { color }), ...(head && { head }) }
        : { icon: words.join(' ') }
  return { ...sample, runs: sliceOfRuns(runs, start) }
}

/** A title over rows, each a sample and what it means. */
export function legendContent(layout: Layout): Content {
  const { editor, parts } = layout
  const title = titleContent(layout, false)
  const font = scaledFont(layout.font, ROW_SCALE)
  const content: Content = {
    ...title,
    icons: [...title.icons],
    words: [],
    swatches: [],
    rows: [],
    needs: { ...title.needs },
  }
  const x = SPACE.side + SAMPLE.w + SAMPLE.gap
  let y = Math.max(SPACE.title, title.needs.h - SPACE.row)
  for (const [index, { runs, icon, ...swatch }] of parts.rows.map(parseLegendRow).entries()) {
    const { w, h } = measureRuns(editor, runs, font, WRAP * font.fontSize)
    const height = Math.max(h, SAMPLE.icon) + 2 * SPACE.row
    const middle = y + height / 2
    content.words.push({ runs, box: { x, y: middle - h / 2, w: w + 2, h }, font, align: 'start' })
    content.rows.push({ index, names: [], y: middle })
    if (icon) {
      const side = SAMPLE.icon
      content.icons.push({
        name: icon,
        box: { x: SPACE.side + (SAMPLE.w - side) / 2, y: middle - side / 2, w: side, h: side },
      })
    } else if (swatch.color ?? swatch.dash ?? swatch.head)
      content.swatches.push({
        ...swatch,
        box: { x: SPACE.side, y: middle - SAMPLE.h / 2, w: SAMPLE.w, h: SAMPLE.h },
      })
    content.needs.w = Math.max(content.needs.w, x + w + 2 + SPACE.side)
    y += height
  }
  content.needs.h = y + SPACE.title
  return content
}
