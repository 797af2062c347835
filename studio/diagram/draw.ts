import mermaid from 'mermaid'
import { type FontLoader, withFonts } from '../../canvas/text/fonts.ts'
import type { Drawn } from '../../cards/kind.ts'
import { configFor, themeOf } from '../../cards/mermaid/config.ts'
import { drawnText, sourceOf } from '../../cards/mermaid/source.ts'
import { paletteOf } from '../../cards/palette.ts'
import type { Theme } from '../../protocol/themes.ts'
import { configureForParsing, mermaidParser } from '../mermaid.ts'
import { flatten } from './flatten.ts'
import { measuring } from './measuring.ts'
import { widthOf } from './runs.ts'

const MOST_CHARACTERS = 10_000
/** The most edges in a swimlane diagram, whose router takes seconds for a few dozen that cross. */
const MOST_EDGES = 20
const LINES = 300
/** The kinds that render correctly here, by Mermaid's id, each with the most lines that it lays out quickly. */
const MOST_LINES: Record<string, number> = {
  ...Object.fromEntries(
    `pie gitGraph journey timeline quadrantChart xychart sankey c4 packet kanban radar treemap treeView
    eventmodeling ishikawa wardley cynefin railroad railroadEbnf railroadAbnf railroadPeg`
      .split(/\s+/)
      .map((kind) => [kind, LINES]),
  ),
  ...{ block: 150, requirement: 150, architecture: 80, swimlane: 80, venn: 30 },
}

const kindOf = (body: string): string => mermaidParser.detect(body) ?? ''

async function render(text: string, board: Theme, checkFonts: () => void): Promise<Drawn> {
  // Request both fonts now, since each font found missing later restarts the drawing.
  for (const weight of ['normal', 'bold']) widthOf(text, { 'font-weight': weight })
  checkFonts()
  const source = sourceOf(text)
  const theme = themeOf(source, board)
  mermaid.initialize({ ...configFor(source, theme), maxEdges: MOST_EDGES, logLevel: 'fatal' })
  try {
    return await measuring(checkFonts, async (body) => {
      const rendering = mermaid.mermaidAPI.render('diagram', text)
      // Mermaid makes the element at once, and takes it off the page when it has finished.
      const svg = body.querySelector('svg')!
      await rendering
      return flatten(svg, kindOf(source.body), theme === board ? 'none' : paletteOf(theme).paper)
    })
  } finally {
    configureForParsing()
  }
}

/** How much work a diagram is, where 1 is the most that is drawn here. */
export function effortOf(text: string): number {
  if (text.length > MOST_CHARACTERS) return Infinity
  const { body } = sourceOf(text)
  const kind = kindOf(body)
  const lines = body.split(/[\n;]/).filter((line) => line.trim()).length
  const least = kind === 'swimlane' ? 0.4 : 0.05
  return Math.max(least, text.length / MOST_CHARACTERS, (lines || 1) / (MOST_LINES[kind] ?? 0))
}

/** Renders a diagram with Mermaid. Returns undefined if it needs a real browser. */
export const drawDiagram = (text: string, theme: Theme, fonts: FontLoader): Promise<Drawn | undefined> =>
  // A drawing that failed for want of a font is run again.
  withFonts(fonts, (checkFonts) => render(drawnText(text), theme, checkFonts).catch(() => undefined))
