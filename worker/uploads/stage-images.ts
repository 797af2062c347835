import type { DrawRequest } from '../../canvas/draw/draw.ts'
import type { Images } from '../../canvas/draw/job.ts'
import { isCardType } from '../../protocol/cards.ts'
import type { DrawInput } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Uploads } from './uploads.ts'

/** The server does not fetch a linked image, so it cannot know its size. */
const LINKED = { w: 320, h: 240 }
const LONGEST_URL = 2000

/** Readies a call's embedded images for R2, and gives the call with their addresses in place of their bytes. */
export async function stageImages(uploads: Uploads, input: DrawInput): Promise<DrawRequest> {
  const images: Images = {}
  const shapes = [...(input.shapes ?? [])]
  for (const [i, shape] of shapes.entries()) {
    if (shape.src === undefined || isCardType(shape.type)) continue
    const field = `shapes[${i}].src`
    const bytes = await uploads.bytesAt(shape.src)
    const isLink = shape.src.length <= LONGEST_URL && /^https?:$/.test(URL.parse(shape.src)?.protocol ?? '')
    if (!bytes && !isLink)
      throw new Problem(
        'bad_input',
        "give an http(s) URL, a whole data URL, or the src of one of this board's uploads.",
        field,
      )
    const image = bytes ? await uploads.stage(bytes, field) : { src: shape.src, mimeType: null, ...LINKED }
    images[image.src] = image
    shapes[i] = { ...shape, src: image.src }
  }
  return { input: { ...input, shapes }, images }
}
