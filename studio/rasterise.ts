import type { Drawing, PictureRequest } from '../canvas/render/render-svg.tsx'
import { faceFile } from '../canvas/text/faces.ts'
import { loadedFace } from '../canvas/text/fonts.ts'
import { withIconsInline } from './inline-icons.ts'
import { type RenderedImage, renderWithResvg } from './resvg.ts'

/**
 * tldraw puts an invisible rect around each arrow, for browsers. Each costs resvg two large layers: nine
 * tenths of its time.
 */
const INVISIBLE_RECT = /<rect [^<>]* opacity="0"><\/rect>/g

/** The image is freed once `encode` returns. */
export const rasterise = <Result>(
  { svg, faces, bounds }: Drawing,
  scale: number,
  files: PictureRequest['files'],
  encode: (image: RenderedImage) => Result,
): Promise<Result> =>
  renderWithResvg(
    withIconsInline(svg().replace(INVISIBLE_RECT, '')),
    { w: bounds.w * scale, h: bounds.h * scale },
    { font: { fontBuffers: faces.map((face) => loadedFace(faceFile(face))!.bytes) }, files },
    encode,
  )
