/** tldraw's sixteen font files, and how to name them. */

export type Family = 'draw' | 'sans' | 'serif' | 'mono'

export interface FaceStyle {
  family: Family
  bold: boolean
  italic: boolean
}

/** The family names inside the font files, which is what an SVG rasteriser matches on. */
export const FAMILY_NAMES: Record<Family, string> = {
  draw: 'Shantell Sans Informal',
  sans: 'IBM Plex Sans',
  serif: 'IBM Plex Serif',
  mono: 'IBM Plex Mono',
}

/** A face's file in @tldraw/assets, without its extension. */
export function faceFile({ family, bold, italic }: FaceStyle): string {
  if (family === 'draw')
    return `Shantell_Sans-Informal_${bold ? 'Bold' : 'Regular'}${italic ? '_Italic' : ''}`
  return `${FAMILY_NAMES[family].replaceAll(' ', '')}-${bold ? 'Bold' : 'Medium'}${italic ? 'Italic' : ''}`
}

export const familyOfCss = (fontFamily: string): Family =>
  (/tldraw_(draw|serif|mono)/.exec(fontFamily)?.[1] as Family | undefined) ?? 'sans'
