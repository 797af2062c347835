import type { MermaidConfig } from 'mermaid'
import { LIMITS } from '../../protocol/limits.ts'
import type { Theme } from '../../protocol/themes.ts'
import { modeOf } from '../palette.ts'
import type { MermaidSource } from './source.ts'
import { variablesOf } from './theme-variables.ts'

/** Mermaid's dark theme leaves the words of these black. */
const LIGHT_ONLY = /^(C4|treeView|eventmodeling|wardley)/
/** A fill with no colour for its words was chosen to go under dark ones. */
const OWN_FILL = /^ *(style|classDef) (?!.*\bcolor *:).*\bfill *:/m

/** The theme in which a diagram is legible. If that is not the board's, the diagram gets its own background. */
export function themeOf({ start, body, theme }: MermaidSource, board: Theme): Theme {
  if (theme) return theme.includes('dark') ? 'dark' : 'light'
  return modeOf(board) === 'dark' && (LIGHT_ONLY.test(start) || OWN_FILL.test(body)) ? 'light' : board
}

/** How Mermaid draws a card, in a tab and on the server. */
export const configFor = (source: MermaidSource, theme: Theme): MermaidConfig => ({
  startOnLoad: false,
  securityLevel: 'strict',
  suppressErrorRendering: true,
  htmlLabels: false,
  // A swimlane's title reads only this one.
  flowchart: { htmlLabels: false },
  maxTextSize: LIMITS.mermaidLength,
  // Our colours would override those of a theme that the diagram names.
  ...(!source.theme && {
    theme: modeOf(theme) === 'dark' ? 'dark' : 'base',
    themeVariables: variablesOf(theme),
  }),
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
