import mermaid from 'mermaid'
import { type FontLoader, withFonts } from '../../canvas/text/fonts.ts'
import type { Drawn } from '../../cards/kind.ts'
import { PALETTES, type Theme } from '../../cards/look.ts'
import { configFor, themeOf } from '../../cards/mermaid/config.ts'
import { drawnText, sourceOf } from '../../cards/mermaid/source.ts'
import { configureForParsing, mermaidParser } from '../mermaid.ts'
import { flatten } from './flatten.ts'
import { measuring } from './measuring.ts'
import { widthOf } from './runs.ts'

const MOST_CHARACTERS = 10_000
const MOST_EDGES = 60
/** Of the kinds whose layout grows much faster than their text, by Mermaid's id. */
const MOST_LINES: Record<string, number> = { architecture: 80, venn: 30, swimlane: 80, requirement: 250 }

async function render(text: string, kind: string, board: Theme, checkFonts: () => void): Promise<Drawn> {
  // Asks for its fonts at once, as each that is found missing later starts the drawing again.
  for (const weight of ['normal', 'bold']) widthOf(text, { 'font-weight': weight })
  checkFonts()
  const theme = themeOf(sourceOf(text), board)
  mermaid.initialize({ ...configFor(theme), maxEdges: MOST_EDGES, logLevel: 'fatal' })
  try {
    return await measuring(checkFonts, async (body) => {
      const rendering = mermaid.mermaidAPI.render('diagram', text)
      // Mermaid makes the element at once, and takes it off the page when it has finished.
      const svg = body.querySelector('svg')!
      await rendering
      return flatten(svg, kind, theme === board ? 'none' : PALETTES[theme].paper)
    })
  } finally {
    configureForParsing()
  }
}

/** A diagram as Mermaid draws it, unless only a browser can draw it rightly and quickly. */
export async function drawDiagram(text: string, theme: Theme, fonts: FontLoader): Promise<Drawn | undefined> {
  if (text.length > MOST_CHARACTERS) return undefined
  const { body } = sourceOf(text)
  const kind = mermaidParser.detect(body)
  if (!kind) return undefined
  if (body.split(/[\n;]/).filter((line) => line.trim()).length > (MOST_LINES[kind] ?? Infinity))
    return undefined
  return withFonts(fonts, (checkFonts) =>
    // A drawing that failed for want of a font is run again.
    render(drawnText(text), kind, theme, checkFonts).catch(() => undefined),
  )
}
