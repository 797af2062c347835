import type { PictureRequest } from '../../canvas/render/render-svg.tsx'
import type { FontLoader } from '../../canvas/text/fonts.ts'
import { isCard } from '../../cards/record.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Size } from '../../shapes/geometry.ts'
import { imageFileOf } from './image-file.ts'
import { scalesFor, type ShownImage } from './image-scales.ts'
import { rasterAsPng } from './raster-image.ts'
import { svgAsPng } from './svg-image.ts'

/** `id` is its asset's or its card's. */
type Image = ShownImage & { id: string; src: string }

/** Takes the files out of the request, so that each can be freed once it is prepared. */
function takeImages({ records, images, cards, files = {} }: PictureRequest, scale: number): Image[] {
  const found = new Map<string, Image>()
  function add(id: string, src: string | undefined, { w, h }: Size): void {
    if (!src) return
    try {
      const image = found.get(id) ?? { id, src, file: imageFileOf(files[src]!), w: 0, h: 0, uses: 0 }
      const largest = { w: Math.max(image.w, w * scale), h: Math.max(image.h, h * scale) }
      found.set(id, { ...image, ...largest, uses: image.uses + 1 })
    } catch {
      // One damaged image must not fail the whole picture, which names what it lacks.
    }
  }
  for (const record of records) {
    if (isCard(record)) add(record.id, cards[record.id]?.image?.src, record.props)
    if (record.typeName !== 'shape' || record.type !== 'image' || !record.props.assetId) continue
    const { assetId, w, h, crop } = record.props
    add(assetId, images[assetId], {
      w: crop ? w / (crop.bottomRight.x - crop.topLeft.x) : w,
      h: crop ? h / (crop.bottomRight.y - crop.topLeft.y) : h,
    })
  }
  for (const src in files) delete files[src]
  let pixels = 0
  return [...found.values()].filter(
    ({ file }) => file.type === 'svg' || (pixels += file.w * file.h) <= LIMITS.decodedMegapixels * 1e6,
  )
}

/** Makes each image of a PNG ready for resvg, at the size that it is shown. One that cannot be is left out. */
export async function withImagesPrepared(
  request: PictureRequest,
  scale: number,
  fonts: FontLoader,
): Promise<PictureRequest> {
  let bytesLeft = LIMITS.embeddedBytes
  const lackingLetters: string[] = []
  const files: Record<string, Uint8Array> = {}
  async function prepared({ id, src, file }: Image, ratio: number): Promise<string | undefined> {
    const png = await (file.type === 'svg'
      ? svgAsPng(file, ratio, fonts, () => lackingLetters.push(id))
      : rasterAsPng(file, ratio))
    if (!png && file.type === 'svg') return `data:image/svg+xml;base64,${file.bytes.toBase64()}`
    if (png && (bytesLeft -= png.length) < 0) return undefined
    files[src] = png ?? file.bytes
    return src
  }

  const waiting = takeImages(request, scale)
  const ready = new Map<string, string>()
  for (const ratio of scalesFor(waiting)) {
    const image = waiting.shift()!
    const src = await prepared(image, ratio).catch(() => undefined)
    if (src) ready.set(image.id, src)
  }
  const images = Object.fromEntries([...ready].filter(([id]) => id in request.images))
  const cards = { ...request.cards }
  for (const [id, { image, ...rest }] of Object.entries(cards))
    cards[id] = { ...rest, image: image && ready.has(id) ? { ...image, src: ready.get(id)! } : undefined }
  return { ...request, images, files, cards, lackingLetters }
}
