import type { MermaidConfig } from 'mermaid'
import { LIMITS } from '../../protocol/limits.ts'
import { PALETTES, type Theme } from '../look.ts'
import type { MermaidSource } from './source.ts'

/** Mermaid's dark theme leaves the words of these black. */
const LIGHT_ONLY = /^(C4|treeView|eventmodeling|wardley)/
/** A fill with no colour for its words was chosen to go under dark ones. */
const OWN_FILL = /^ *(style|classDef) (?!.*\bcolor *:).*\bfill *:/m

/** The theme in which a diagram is legible. If that is not the board's, the diagram gets its own background. */
export function themeOf({ start, body, theme }: MermaidSource, board: Theme): Theme {
  if (theme) return theme.includes('dark') ? 'dark' : 'light'
  return LIGHT_ONLY.test(start) || OWN_FILL.test(body) ? 'light' : board
}

const HUES = ['blue', 'orange', 'green', 'violet', 'red', 'teal'] as const
const { paper, text, quiet } = PALETTES.dark
/** Mermaid's own dark colours are all but black, or too near their labels'. The second six slices are the first, fainter. */
const DARK = {
  ...Object.fromEntries(
    [...HUES, ...HUES].flatMap((hue, i) => [
      [`pie${i + 1}`, PALETTES.dark[hue] + (i < HUES.length ? '' : 'b0')],
      [`cScale${i}`, PALETTES.light[hue]],
      [`cScalePeer${i}`, PALETTES.dark[hue]],
      [`cScaleLabel${i}`, text],
      [`venn${i + 1}`, PALETTES.dark[hue]],
    ]),
  ),
  textColor: text,
  pieOpacity: '1',
  pieSectionTextColor: paper,
  pieStrokeColor: paper,
  pieOuterStrokeColor: paper,
  radar: { graticuleColor: quiet, graticuleOpacity: 0.05 },
  // A kanban then darkens its columns, where it would lighten them.
  darkMode: true,
}

/** How Mermaid draws a card, in a tab and on the server. */
export const configFor = (theme: Theme): MermaidConfig => ({
  startOnLoad: false,
  securityLevel: 'strict',
  suppressErrorRendering: true,
  htmlLabels: false,
  // A swimlane's title reads only this one.
  flowchart: { htmlLabels: false },
  maxTextSize: LIMITS.mermaidLength,
  theme: theme === 'dark' ? 'dark' : 'default',
  ...(theme === 'dark' && { themeVariables: DARK }),
  fontFamily: 'sans-serif',
  // Its axes' names would be cut off.
  radar: { marginLeft: 140, marginRight: 140 },
  // A few kinds have HTML labels whatever they are told. The shapes are for Mermaid's own icons.
  dompurifyConfig: {
    ALLOWED_TAGS: 'b i em strong br code svg g path rect line circle ellipse polygon text tspan'.split(' '),
    ALLOWED_ATTR: 'style transform viewBox width height d points x y x1 y1 x2 y2 cx cy r rx ry'.split(' '),
  },
  // A diagram is in the page while it is measured, and must not style or load anything there.
  secure: [
    ...['secure', 'securityLevel', 'startOnLoad', 'maxTextSize', 'maxEdges', 'suppressErrorRendering'],
    ...['themeCSS', 'htmlLabels', 'dompurifyConfig', 'fontFamily', 'altFontFamily', 'logLevel'],
  ],
})
