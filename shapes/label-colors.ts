import { getColorValue, type TLGeoShape, type TLNoteShape, type TLThemeColors } from 'tldraw'
import { AA, contrastOf, isDark, legibleOn, legibleOpacity, mix } from '../cards/contrast.ts'
import type { Color } from '../protocol/vocabulary.ts'
import { surfacesOf, textColorOf } from './canvas-theme.ts'

/** The colours of shapes' text, each legible on what is behind it. */

/** The opacity of the band behind an entity's title. */
const BAND = 0.14
/** The opacity of a second line, where its background allows. */
const QUIET = 0.72

const FILL_VARIANTS = { solid: 'semi', fill: 'fill', 'lined-fill': 'linedFill' } as const

export interface Lettering {
  color: string
  /** The opacity of quiet words. */
  quiet?: number
}

type GeoStyle = Pick<TLGeoShape['props'], 'color' | 'fill' | 'labelColor'>

function backgroundsOf(colors: TLThemeColors, { color, fill }: GeoStyle): string[] {
  if (fill === 'none') return surfacesOf(colors)
  if (fill === 'semi') return [colors.solid]
  if (fill === 'pattern') return [colors.solid, getColorValue(colors, color, 'pattern')]
  return [getColorValue(colors, color, FILL_VARIANTS[fill])]
}

/** The opacity of an entity's band: none where the title could then not be read. */
export function bandOpacityOf(colors: TLThemeColors, style: GeoStyle): number {
  const stroke = getColorValue(colors, style.color, 'solid')
  const label = geoLabelColorOf(colors, style)
  const [background] = backgroundsOf(colors, style)
  return contrastOf(mix(background!, stroke, BAND), label) >= AA.text ? BAND : 0
}

export const geoLabelColorOf = (colors: TLThemeColors, style: GeoStyle): string =>
  legibleOn(backgroundsOf(colors, style), getColorValue(colors, style.labelColor, 'solid'))

export function geoLetteringOf(colors: TLThemeColors, style: GeoStyle): Lettering {
  const color = geoLabelColorOf(colors, style)
  return { color, quiet: legibleOpacity(backgroundsOf(colors, style), color, QUIET) }
}

/** For a frame's second line. */
export const canvasLetteringOf = (colors: TLThemeColors): Lettering => ({
  color: colors.text,
  quiet: legibleOpacity(surfacesOf(colors), colors.text, QUIET),
})

export function noteLabelColorOf(
  colors: TLThemeColors,
  { color, labelColor }: Pick<TLNoteShape['props'], 'color' | 'labelColor'>,
): string {
  const wanted =
    labelColor === 'black'
      ? getColorValue(colors, color, 'noteText')
      : getColorValue(colors, labelColor, 'fill')
  return legibleOn([getColorValue(colors, color, 'noteFill')], wanted)
}

/** White text is meant for something dark under it. So on a light canvas it stays white, and gets a dark outline. */
export const textLookOf = (colors: TLThemeColors, color: Color): { color: string; outline?: string } =>
  color === 'white' && !isDark(colors.background)
    ? { color: colors.white.solid, outline: colors.black.solid }
    : { color: textColorOf(colors, color) }
