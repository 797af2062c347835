import { rgb } from 'd3-color'
import { DEFAULT_THEME, getColorValue, type TLDefaultColor, type TLTheme, type TLThemeColors } from 'tldraw'
import { AA, isDark, legibleOn, lightened, mix, tintOf } from '../cards/contrast.ts'
import { huesOf, modeOf } from '../cards/palette.ts'
import { type Theme, THEMES } from '../protocol/themes.ts'
import { type Color, COLORS } from '../protocol/vocabulary.ts'

/** How much lighter than its hue a colour such as `light-blue` is. */
const LIGHTER = 13

/** All that tldraw draws in one colour. */
function variantsOf(theme: Theme, name: Color, solid: string): TLDefaultColor {
  const { canvas, panel, ink, contrast } = THEMES[theme]
  const isOnDark = isDark(canvas)
  const paper = isOnDark ? canvas : panel
  const frameStroke = contrast ? solid : mix(canvas, solid, isOnDark ? 0.55 : 0.75)
  // Notes are bright on any canvas, since a dark one would lose its hue in the canvas's.
  const noteFill = mix(canvas, DEFAULT_THEME.colors.light[name].noteFill, 0.88)
  return {
    ...DEFAULT_THEME.colors[modeOf(theme)][name],
    solid,
    fill: solid,
    linedFill: mix(paper, solid, 0.82),
    semi: tintOf(paper, solid, contrast ? 0.12 : 0.18),
    pattern: mix(paper, solid, isOnDark ? 0.5 : 0.6),
    frameStroke,
    frameFill: mix(paper, solid, 0.04),
    frameHeadingStroke: frameStroke,
    frameHeadingFill: mix(paper, solid, 0.08),
    frameText: ink,
    noteFill,
    noteText: isOnDark ? legibleOn([noteFill], panel) : ink,
  }
}

function derivedColors(theme: Theme): TLThemeColors {
  const { canvas, panel, ink, accent } = THEMES[theme]
  const stock = DEFAULT_THEME.colors[modeOf(theme)]
  const { red, orange, yellow, green, teal, blue, violet } = huesOf(theme)
  const solids: Record<Exclude<Color, 'white'>, string> = {
    ...{ red, orange, yellow, green, blue, violet },
    black: ink,
    grey: legibleOn([canvas], mix(canvas, ink, 0.5), AA.graphics),
    'light-red': lightened(red, LIGHTER),
    'light-green': lightened(mix(green, yellow, 0.25), LIGHTER),
    'light-blue': lightened(mix(blue, teal, 0.4), LIGHTER),
    'light-violet': lightened(violet, LIGHTER),
  }
  const colors = Object.fromEntries(
    Object.entries(solids).map(([name, solid]) => [name, variantsOf(theme, name as Color, solid)]),
  )
  return {
    ...stock,
    ...colors,
    text: ink,
    background: canvas,
    negativeSpace: canvas,
    solid: panel,
    selectionStroke: accent,
    selectionFill: rgb(accent).copy({ opacity: 0.2 }).formatRgb(),
  }
}

/** `light` and `dark` start from tldraw's own colours, so that a board's file looks alike in stock tldraw. */
function colorsOf(theme: Theme): TLThemeColors {
  const colors = theme === 'light' || theme === 'dark' ? DEFAULT_THEME.colors[theme] : derivedColors(theme)
  const { solid, fill, linedFill, noteFill, noteText } = colors.white
  // tldraw's white frames and tints stay white on a dark canvas, where text is light.
  const white =
    modeOf(theme) === 'dark' ? { ...colors.black, solid, fill, linedFill, noteFill, noteText } : colors.white
  const withFaintHatching = COLORS.map((name) => {
    const variants = name === 'white' ? white : colors[name]
    return [name, { ...variants, pattern: legibleOn([colors.black.solid], variants.pattern) }] as const
  })
  return { ...colors, ...Object.fromEntries(withFaintHatching) }
}

const built = new Map<Theme, TLTheme>()

/** A theme as tldraw takes it. Both of its modes have the same colours, so it looks the same in any editor. */
export function canvasThemeOf(theme: Theme): TLTheme {
  if (!built.has(theme)) {
    const colors = colorsOf(theme)
    built.set(theme, { ...DEFAULT_THEME, colors: { light: colors, dark: colors } })
  }
  return built.get(theme)!
}

/** What text with no fill of its own may stand on: the canvas, a frame or a tinted shape. */
export const surfacesOf = (colors: TLThemeColors): string[] => [
  colors.background,
  colors.solid,
  ...COLORS.flatMap((name) => [
    getColorValue(colors, name, 'semi'),
    getColorValue(colors, name, 'frameFill'),
  ]),
]

/** A colour as text on the canvas. Lines keep the colour itself, which for some is too faint to read. */
export const textColorOf = (colors: TLThemeColors, color: string): string =>
  legibleOn(surfacesOf(colors), getColorValue(colors, color, 'solid'))
