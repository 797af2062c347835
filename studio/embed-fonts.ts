import type { Drawing } from '../canvas/render/render-svg.tsx'
import type { CompactSvg } from '../canvas/studio-api.ts'
import { faceFile, type FaceStyle, FAMILY_NAMES } from '../canvas/text/faces.ts'
import { LATIN, latinFile } from '../canvas/text/font-files.ts'
import type { FontLoader } from '../canvas/text/fonts.ts'

const BEYOND_LATIN = new RegExp(
  `[^${LATIN.map((ends) => ends.map((end) => `\\u{${end.toString(16)}}`).join('-')).join('')}]`,
  'u',
)

/** A drawing as an SVG file that carries its fonts, so that its text stays text and looks the same anywhere. */
export const withEmbeddedFonts = async ({ svg, faces }: Drawing, load: FontLoader): Promise<string> =>
  svg(await styleOf(faces, load, faceFile))

/** A drawing with its fonts apart, and only their Latin letters if it has no others. */
export async function withFontsApart(drawing: Drawing, load: FontLoader): Promise<CompactSvg> {
  const svg = drawing.svg()
  const fileOf = BEYOND_LATIN.test(svg) ? faceFile : (face: FaceStyle) => latinFile(faceFile(face))
  return { svg, style: await styleOf(drawing.faces, load, fileOf) }
}

async function styleOf(faces: FaceStyle[], load: FontLoader, fileOf: typeof faceFile): Promise<string> {
  const rules = await Promise.all(
    faces.map(async (face) => {
      const data = new Uint8Array(await load(`${fileOf(face)}.woff2`)).toBase64()
      const style = `font-weight:${face.bold ? 700 : 400};font-style:${face.italic ? 'italic' : 'normal'}`
      return `@font-face{font-family:'${FAMILY_NAMES[face.family]}';${style};src:url(data:font/woff2;base64,${data})}`
    }),
  )
  return `<style>${rules.join('')}</style>`
}
