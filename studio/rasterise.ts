import { initWasm, Resvg } from '@resvg/resvg-wasm'
import wasm from '@resvg/resvg-wasm/index_bg.wasm'
import type { Drawing } from '../canvas/render/render-svg.tsx'
import { faceFile } from '../canvas/text/faces.ts'
import { loadedFace } from '../canvas/text/fonts.ts'
import { withIconsInline } from './inline-icons.ts'

await initWasm(wasm)

/**
 * tldraw puts an invisible rect around each arrow, for browsers. Each costs resvg two large layers: nine
 * tenths of its time.
 */
const INVISIBLE_RECT = /<rect [^<>]* opacity="0"><\/rect>/g

/** The image is freed once `encode` returns. */
export function rasterise<Result>(
  { svg, faces, bounds }: Drawing,
  scale: number,
  encode: (image: ReturnType<InstanceType<typeof Resvg>['render']>) => Result,
): Result {
  const resvg = new Resvg(withIconsInline(svg().replace(INVISIBLE_RECT, '')), {
    fitTo: {
      mode: bounds.w >= bounds.h ? 'width' : 'height',
      value: Math.round(Math.max(bounds.w, bounds.h) * scale),
    },
    font: { fontBuffers: faces.map((face) => loadedFace(faceFile(face))!.bytes) },
  })
  // Wasm memory is not collected, and never shrinks.
  try {
    const image = resvg.render()
    try {
      return encode(image)
    } finally {
      image.free()
    }
  } finally {
    resvg.free()
  }
}
