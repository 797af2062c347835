import * as wrapper from '@resvg/resvg-wasm'
import wasm from '@resvg/resvg-wasm/index_bg.wasm'
import { LIMITS } from '../protocol/limits.ts'
import type { Size } from '../shapes/geometry.ts'

interface Instance {
  Resvg: typeof wrapper.Resvg
  memory: WebAssembly.Memory
}

/** See `resvgAsFactory` in scripts/bundle.ts. */
const instantiate = (wrapper as unknown as { default(module: WebAssembly.Module): Promise<Instance> }).default

/** An instance whose memory has grown past this is not used again, so that it can be collected. */
const KEPT_BYTES = 16 * 2 ** 20
let kept: Instance | undefined

export type RenderedImage = ReturnType<InstanceType<Instance['Resvg']>['render']>

interface Resources {
  font?: wrapper.ResvgRenderOptions['font']
  /** PNG, JPEG and GIF images by their `href`, which starts with `https:`. As data URLs they would take several times the memory. */
  files?: Record<string, Uint8Array>
}

/** Renders an SVG of about this size in pixels. The image is freed once `read` returns. */
export async function renderWithResvg<Result>(
  svg: string,
  { w, h }: Size,
  { font = { fontBuffers: [] }, files = {} }: Resources,
  read: (image: RenderedImage) => Result,
): Promise<Result> {
  const instance = kept ?? (await instantiate(wasm))
  kept = undefined
  const value = Math.max(1, Math.round(Math.max(w, h)))
  // For a string that is not all ASCII, the wrapper would reserve three bytes a character.
  const resvg = new instance.Resvg(new TextEncoder().encode(svg), {
    fitTo: { mode: w >= h ? 'width' : 'height', value },
    font,
  })
  const shape = w >= h ? resvg.height / resvg.width : resvg.width / resvg.height
  if (value * value * shape > LIMITS.imageMegapixels * 1e6)
    throw new Error('An SVG has other proportions than it was measured to have.')
  for (const [href, bytes] of Object.entries(files)) resvg.resolveImage(href, bytes)

  const image = resvg.render()
  resvg.free()
  const result = read(image)
  image.free()
  if (instance.memory.buffer.byteLength <= KEPT_BYTES) kept = instance
  return result
}
