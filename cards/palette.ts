import { type Hue, HUES, type Theme, THEMES } from '../protocol/themes.ts'
import type { Tone } from './blocks.ts'
import { AA, isDark, legibleOn, mix } from './contrast.ts'

/** A theme's colours for cards, from which those of charts and screens follow. */

export type Palette = Record<Tone | 'text' | 'paper' | 'wash' | 'edge' | 'accent' | 'onAccent', string>

/** The opacity of a tone used as a background. */
export const TINT = 0.11

export const modeOf = (theme: Theme): 'light' | 'dark' => (isDark(THEMES[theme].canvas) ? 'dark' : 'light')

export const huesOf = (theme: Theme): Record<Hue, string> =>
  Object.fromEntries(HUES.map((hue, i) => [hue, THEMES[theme].hues[i]])) as Record<Hue, string>

/** Tones are the theme's hues as text. Any of them can be read on the paper, the wash and a tint of any other. */
export function paletteOf(theme: Theme): Palette {
  const { panel, ink, accent, contrast } = THEMES[theme]
  const wash = mix(panel, ink, 0.05)
  // No tone is stronger than the ink, so no tint is stronger than the ink's.
  const toneOf = (color: string): string => legibleOn([panel, mix(wash, ink, TINT)], color, contrast)
  const { blue, green, red, orange, violet, teal } = huesOf(theme)
  const edge = mix(panel, ink, 0.18)
  return {
    text: ink,
    quiet: toneOf(mix(panel, ink, 0.68)),
    paper: panel,
    wash,
    edge: contrast ? legibleOn([panel], edge, AA.graphics) : edge,
    accent,
    onAccent: isDark(accent) ? '#ffffff' : panel,
    blue: toneOf(blue),
    green: toneOf(green),
    red: toneOf(red),
    orange: toneOf(orange),
    violet: toneOf(violet),
    teal: toneOf(teal),
  }
}
