import type { Drawing } from '../canvas/render/render-svg.tsx'
import { faceFile, FAMILY_NAMES } from '../canvas/text/faces.ts'
import type { FontLoader } from '../canvas/text/fonts.ts'

/** A drawing as an SVG file that carries its fonts, so that its text stays text and looks the same anywhere. */
export async function withEmbeddedFonts({ svg, faces }: Drawing, load: FontLoader): Promise<string> {
  const rules = await Promise.all(
    faces.map(async (face) => {
      const data = new Uint8Array(await load(`${faceFile(face)}.woff2`)).toBase64()
      const style = `font-weight:${face.bold ? 700 : 400};font-style:${face.italic ? 'italic' : 'normal'}`
      return `@font-face{font-family:'${FAMILY_NAMES[face.family]}';${style};src:url(data:font/woff2;base64,${data})}`
    }),
  )
  return svg(`<style>${rules.join('')}</style>`)
}
