import type { Drawing, PictureRequest } from '../canvas/render/render-svg.tsx'
import type { WritePart } from '../canvas/studio-api.ts'
import { faceFile } from '../canvas/text/faces.ts'
import { loadedFace } from '../canvas/text/fonts.ts'
import { withIconsInline } from './inline-icons.ts'
import type { Bitmap } from './bitmap.ts'
import { pngParts } from './png-in-bands.ts'
import {
  bitmapOf,
  type ParsedSvg,
  readRendered,
  type RenderedImage,
  renderWithResvg,
  type Resources,
  withResvg,
} from './resvg.ts'

/**
 * tldraw puts an invisible rect around each arrow, for browsers. Each costs resvg two large layers: nine
 * tenths of its time.
 */
const INVISIBLE_RECT = /<rect [^<>]* opacity="0"><\/rect>/g

/** Pixels that are rendered at once. resvg holds up to four copies of them. */
const BAND_PIXELS = 1e6

const markupOf = ({ svg }: Drawing): string => withIconsInline(svg().replace(INVISIBLE_RECT, ''))

const resourcesOf = ({ faces }: Drawing, files: PictureRequest['files']): Resources => ({
  font: { fontBuffers: faces.map((face) => loadedFace(faceFile(face))!.bytes) },
  files,
})

/** The image is freed once `encode` returns. */
export const rasterise = <Result>(
  drawing: Drawing,
  scale: number,
  files: PictureRequest['files'],
  encode: (image: RenderedImage) => Result,
): Promise<Result> =>
  renderWithResvg(
    markupOf(drawing),
    { w: drawing.bounds.w * scale, h: drawing.bounds.h * scale },
    resourcesOf(drawing, files),
    encode,
  )

function* bandsOf(parsed: ParsedSvg, width: number, height: number): Generator<Bitmap> {
  const rows = Math.ceil(BAND_PIXELS / width)
  const box = parsed.getBBox()!
  for (let y = 0; y < height; y += rows) {
    parsed.cropByBBox(Object.assign(box, { x: 0, y, width, height: Math.min(rows, height - y) }))
    yield readRendered(parsed, bitmapOf)
  }
  box.free()
}

/** A PNG that is too large to be in memory whole. */
export async function rasteriseInBands(
  drawing: Drawing,
  scale: number,
  files: PictureRequest['files'],
  write: WritePart,
): Promise<void> {
  const { x, y, w, h } = drawing.bounds
  const [width, height] = [Math.max(1, Math.round(w * scale)), Math.max(1, Math.round(h * scale))]
  // resvg rounds a crop to whole units, so the units must be pixels. The rect gives an empty picture a box to crop by.
  const open = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="1" height="1" fill-opacity="0"/>`
  const group = `<g transform="scale(${width / w} ${height / h}) translate(${-x} ${-y})" stroke-linecap="round" stroke-linejoin="round">`
  const svg = markupOf(drawing)
    .replace(/^<svg[^>]*>/, open + group)
    .replace(/<\/svg>$/, '</g></svg>')
  await withResvg(svg, { mode: 'width', value: width }, resourcesOf(drawing, files), async (parsed) => {
    for await (const part of pngParts(width, height, bandsOf(parsed, width, height))) await write(part)
  })
}
