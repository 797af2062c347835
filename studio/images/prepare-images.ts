import type { PictureRequest } from '../../canvas/render/render-svg.tsx'
import type { FontLoader } from '../../canvas/text/fonts.ts'
import { isCard } from '../../cards/record.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Size } from '../../shapes/geometry.ts'
import { imageFileOf, rasterAsPng } from './raster-image.ts'
import { svgAsPng } from './svg-image.ts'

/** The largest size on the page of each asset, with the parts that are cropped off. */
function sizesShown({ records }: PictureRequest): Map<string, Size> {
  const sizes = new Map<string, Size>()
  for (const record of records) {
    if (record.typeName !== 'shape' || record.type !== 'image' || !record.props.assetId) continue
    const { assetId, w, h, crop } = record.props
    const other = sizes.get(assetId) ?? { w: 0, h: 0 }
    sizes.set(assetId, {
      w: Math.max(other.w, crop ? w / (crop.bottomRight.x - crop.topLeft.x) : w),
      h: Math.max(other.h, crop ? h / (crop.bottomRight.y - crop.topLeft.y) : h),
    })
  }
  return sizes
}

/** Makes each image of a PNG ready for resvg, at the size that it is shown. One that cannot be is left out. */
export async function withImagesPrepared(
  request: PictureRequest,
  scale: number,
  fonts: FontLoader,
): Promise<PictureRequest> {
  const left = { pixels: LIMITS.decodedMegapixels * 1e6, bytes: LIMITS.embeddedBytes }
  const lackingLetters: string[] = []
  const files: Record<string, Uint8Array> = {}
  async function prepared(id: string, src: string, shown: Size): Promise<string | undefined> {
    try {
      const file = imageFileOf(request.files![src]!)
      const area = file.w * file.h
      const most = Math.sqrt((LIMITS.exportMegapixels * 1e6) / area)
      // resvg scales an SVG's pixels once more, and twice as many stay sharp.
      const density = file.type === 'svg' ? 2 * scale : scale
      const ratio = Math.min(most, density * Math.max(shown.w / file.w, shown.h / file.h))
      if ((left.pixels -= file.type === 'svg' ? area * ratio ** 2 : area) < 0) return undefined
      const png = await (file.type === 'svg'
        ? svgAsPng(file, ratio, fonts, () => lackingLetters.push(id))
        : rasterAsPng(file, ratio))
      if (!png && file.type === 'svg') return `data:image/svg+xml;base64,${file.bytes.toBase64()}`
      if (png && (left.bytes -= png.length) < 0) return undefined
      files[src] = png ?? file.bytes
      return src
    } catch {
      // One damaged image must not fail the whole picture, which names what it lacks.
      return undefined
    }
  }

  const images: PictureRequest['images'] = {}
  for (const [id, size] of sizesShown(request)) {
    const src = request.images[id] && (await prepared(id, request.images[id], size))
    if (src) images[id] = src
  }
  const cards = { ...request.cards }
  for (const { id, props } of request.records.filter(isCard)) {
    const image = cards[id]?.image
    if (!image) continue
    const src = await prepared(id, image.src, props)
    cards[id] = { ...cards[id], image: src ? { ...image, src } : undefined }
  }
  return { ...request, images, files, cards, lackingLetters }
}
