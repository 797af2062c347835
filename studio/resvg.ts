import { initWasm, Resvg, type ResvgRenderOptions } from '@resvg/resvg-wasm'
import wasm from '@resvg/resvg-wasm/index_bg.wasm'
import { LIMITS } from '../protocol/limits.ts'
import type { Size } from '../shapes/geometry.ts'

await initWasm(wasm)

export type RenderedImage = ReturnType<InstanceType<typeof Resvg>['render']>

/** Renders an SVG of about this size in pixels. The image is freed once `read` returns. */
export function renderWithResvg<Result>(
  svg: string,
  { w, h }: Size,
  font: ResvgRenderOptions['font'],
  read: (image: RenderedImage) => Result,
): Result {
  const value = Math.max(1, Math.round(Math.max(w, h)))
  const resvg = new Resvg(svg, { fitTo: { mode: w >= h ? 'width' : 'height', value }, font })
  // Wasm memory is not collected, and never shrinks.
  try {
    const shape = w >= h ? resvg.height / resvg.width : resvg.width / resvg.height
    if (value * value * shape > LIMITS.imageMegapixels * 1e6)
      throw new Error('An SVG has other proportions than it was measured to have.')
    const image = resvg.render()
    try {
      return read(image)
    } finally {
      image.free()
    }
  } finally {
    resvg.free()
  }
}
