import { DomUtils, parseDocument } from 'htmlparser2'
import { imageSize } from 'image-size'
import { faceFile, type Family, FAMILY_NAMES } from '../../canvas/text/faces.ts'
import { type FontLoader, loadedFace, withFonts } from '../../canvas/text/fonts.ts'
import { itemise } from '../../canvas/text/itemise.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { renderWithResvg } from '../resvg.ts'
import { labelOf } from './html-labels.ts'
import type { ImageFile } from './image-file.ts'
import { textAsPaths } from './svg-text.tsx'
import { nameOf, type XmlElement } from './xml.ts'

/** resvg leaves the text and images out of an SVG that is within another, so such an SVG is rendered alone. */

const NEEDS_OWN_RENDERING = /<(\w+:)?(text|foreignObject|image)\b/
/** An entity could hold elements that are not checked here. */
const HAS_MARKUP_ENTITY = /<!ENTITY\s+\S+\s+("[^"]*|'[^']*)(<|&#)/

/** resvg gives its default font to each generic family. */
const GENERIC = /(font-family[^;>{}=]{0,200}?(?:=[^;>{}=]{0,200}?)?)(?<![\w-])(monospace|serif)\b/g
/** A letter that is drawn as a path takes about a kilobyte. */
const MOST_LETTERS = LIMITS.pictureLetters / 4

function pixelsIn(href: string): number {
  if (/^(#|data:image\/svg\+xml[;,])/.test(href)) return 0
  const base64 = /^data:[\w/]+;base64,(.*)/s.exec(href)?.[1]
  if (!base64) return Infinity
  const { width, height } = imageSize(Uint8Array.fromBase64(base64))
  return width * height
}

/** The markup with HTML labels as text, and without the images that are linked or too large. */
function drawable(markup: string, elements: XmlElement[]): string {
  let pixels = LIMITS.imageMegapixels * 1e6
  const replacementOf = (element: XmlElement): string | undefined => {
    const { parent, attribs } = element
    // A `switch` has something else to show, for readers like this one.
    const hasFallback =
      parent && DomUtils.isTag(parent) && nameOf(parent) === 'switch' && DomUtils.nextElementSibling(element)
    if (nameOf(element) === 'foreignObject') return hasFallback ? '' : labelOf(element)
    if (nameOf(element) === 'text') return textAsPaths(element)
    if (!/^(image|feImage)$/.test(nameOf(element))) return undefined
    const needs = Math.max(
      0,
      ...Object.entries(attribs).map(([name, value]) => (name.endsWith('href') ? pixelsIn(value) : 0)),
    )
    if (needs > pixels) return ''
    pixels -= needs
    return undefined
  }
  let [result, end] = ['', 0]
  for (const element of elements) {
    const replacement = element.startIndex! >= end ? replacementOf(element) : undefined
    if (replacement === undefined) continue
    result += markup.slice(end, element.startIndex!) + replacement
    end = element.endIndex! + 1
  }
  return result + markup.slice(end)
}

/** An SVG image as a PNG at `ratio` of its size, with the board's fonts. Undefined if resvg draws it well as it is. */
export async function svgAsPng(
  { bytes, w, h }: ImageFile,
  ratio: number,
  fonts: FontLoader,
  onMissingLetters: () => void,
): Promise<Uint8Array | undefined> {
  const markup = new TextDecoder().decode(bytes)
  if (!NEEDS_OWN_RENDERING.test(markup)) return undefined
  if (HAS_MARKUP_ENTITY.test(markup)) throw new Error('The SVG has elements in its entities.')
  const root = parseDocument(markup, { xmlMode: true, withStartIndices: true, withEndIndices: true })
  const elements = DomUtils.findAll(() => true, root.children)
  const words = DomUtils.textContent(
    elements.filter((element) => /^(text|foreignObject)$/.test(nameOf(element))),
  )
  if (words.length > MOST_LETTERS) throw new Error('The SVG has too many letters.')
  const slants = /italic|oblique/.test(markup) ? [false, true] : [false]
  const { svg, faces, items } = await withFonts(fonts, () => {
    const families = new Set<Family>(['sans'])
    const named = drawable(markup, elements).replace(GENERIC, (_, before: string, generic: string) => {
      const family = generic === 'serif' ? generic : 'mono'
      families.add(family)
      return before + FAMILY_NAMES[family]
    })
    const styles = [...families].flatMap((family) =>
      slants.flatMap((italic) => [false, true].map((bold) => ({ family, bold, italic }))),
    )
    return {
      svg: named,
      items: itemise(words, styles[0]!),
      faces: styles.map((style) => loadedFace(faceFile(style))),
    }
  })
  if (items.some(({ source }) => source === 'none')) onMissingLetters()
  const font = {
    fontBuffers: faces.map((face) => face!.bytes),
    defaultFontSize: 16,
    defaultFontFamily: FAMILY_NAMES.sans,
  }
  return renderWithResvg(svg, { w: w * ratio, h: h * ratio }, { font }, (image) => image.asPng())
}
