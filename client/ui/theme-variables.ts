import { AA, isDark, legibleOn, mix } from '../../cards/contrast.ts'
import { huesOf, paletteOf } from '../../cards/palette.ts'
import { type Theme, THEMES } from '../../protocol/themes.ts'

/** The opacity of tldraw's `--tl-color-muted-1`, the strongest shade that it lays over a surface. */
const SHADE = 0.1

/** A theme as CSS variables: tldraw's own, ours and the cards'. Any text colour can be read on any surface. */
export function themeVariablesOf(theme: Theme): Record<string, string> {
  const { canvas, panel, ink, accent, contrast } = THEMES[theme]
  const palette = paletteOf(theme)
  const { red, orange, yellow, green, blue } = huesOf(theme)
  const isOnDark = isDark(canvas)
  const low = mix(canvas, ink, 0.05)
  const raised = isOnDark ? mix(panel, ink, 0.1) : panel
  const notice = mix(panel, yellow, 0.2)
  const shaded = [canvas, panel, low].map((surface) => mix(surface, isOnDark ? 'white' : 'black', SHADE))
  const asText = (color: string): string => legibleOn([panel, raised, notice, ...shaded], color, contrast)
  const quiet = asText(mix(panel, ink, 0.66))
  const divider = contrast ? palette.edge : mix(panel, ink, 0.12)
  // An accent that white text needs to be dark is too dark to be text on a dark panel.
  const accentText = asText(isOnDark && isDark(accent) ? blue : accent)
  return {
    '--tl-color-background': canvas,
    '--tl-color-low': low,
    '--tl-color-low-border': mix(canvas, ink, 0.07),
    '--tl-color-panel': panel,
    '--tl-color-panel-contrast': contrast ? palette.edge : raised,
    '--tl-color-panel-overlay': `${raised}d1`,
    '--tl-color-panel-transparent': `${panel}00`,
    '--tl-color-divider': divider,
    '--tl-color-grid': mix(canvas, ink, 0.5),
    '--tl-color-text': ink,
    '--tl-color-text-0': ink,
    '--tl-color-text-1': asText(mix(panel, ink, 0.92)),
    '--tl-color-text-3': quiet,
    '--tl-color-text-disabled': mix(panel, ink, 0.5),
    '--tl-color-tooltip': ink,
    '--tl-color-text-shadow': panel,
    '--tl-color-selected': accent,
    '--tl-color-selected-contrast': palette.onAccent,
    '--tl-color-selection-stroke': accentText,
    '--tl-color-focus': accentText,
    '--tl-color-primary': accentText,
    '--tl-color-danger': asText(red),
    '--accent': accent,
    '--on-accent': palette.onAccent,
    '--raised': raised,
    '--notice': notice,
    '--quiet': quiet,
    '--field-edge': legibleOn([panel], mix(panel, ink, 0.4), contrast ?? AA.graphics),
    '--blue-text': asText(blue),
    '--green-text': asText(green),
    '--orange-text': asText(orange),
    '--red-text': asText(red),
    ...Object.fromEntries(Object.entries(palette).map(([name, color]) => [`--card-${name}`, color])),
  }
}
