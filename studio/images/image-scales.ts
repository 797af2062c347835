import { LIMITS } from '../../protocol/limits.ts'
import type { Size } from '../../shapes/geometry.ts'
import { type ImageFile, isReadAsItIs, LEAST_SMOOTH } from './image-file.ts'

/** An image in a picture. `w` and `h` are its largest size there, in pixels, with the parts that are cropped off. */
export interface ShownImage extends Size {
  file: ImageFile
  /** The shapes that show it. resvg decodes it for each, and holds all of those at once. */
  uses: number
}

const MOST_PIXELS = LIMITS.heldMegapixels * 1e6

const shownScaleOf = ({ file, w, h }: ShownImage): number => Math.max(w / file.w, h / file.h)

/** resvg scales an image once more, which would blur one that had no pixels to spare. */
function bestScaleOf(image: ShownImage): number {
  const shown = shownScaleOf(image)
  const { file } = image
  // A close view of a large SVG must not take nearly all the pixels from the other images.
  if (file.type === 'svg') return Math.min(2 * shown, Math.sqrt(MOST_PIXELS / (file.w * file.h)))
  if (isReadAsItIs(file) && shown >= LEAST_SMOOTH) return 1
  return Math.min(1, Math.max(shown, Math.min(LEAST_SMOOTH, 2 * shown)))
}

const neededScaleOf = (image: ShownImage): number => Math.min(shownScaleOf(image), bestScaleOf(image))

/** The scale at which resvg is given each image. Past `heldMegapixels`, all are held to the same sharpness in the picture. */
export function scalesFor(images: ShownImage[]): number[] {
  const pixelsAt = (scaleOf: (image: ShownImage) => number): number =>
    images.reduce((sum, image) => sum + image.uses * image.file.w * image.file.h * scaleOf(image) ** 2, 0)
  if (pixelsAt(bestScaleOf) <= MOST_PIXELS) return images.map(bestScaleOf)
  const sharpness = Math.sqrt(MOST_PIXELS / pixelsAt(neededScaleOf))
  return images.map((image) => Math.min(bestScaleOf(image), sharpness * neededScaleOf(image)))
}
