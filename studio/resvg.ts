import * as wrapper from '@resvg/resvg-wasm'
import wasm from 'generated/resvg.wasm'
import { LIMITS } from '../protocol/limits.ts'
import type { Size } from '../shapes/geometry.ts'
import type { Bitmap } from './bitmap.ts'

interface Instance {
  Resvg: typeof wrapper.Resvg
  memory: WebAssembly.Memory
}

/** See `resvgAsFactory` in scripts/bundle.ts. */
const instantiate = (wrapper as unknown as { default(module: WebAssembly.Module): Promise<Instance> }).default

/** An instance whose memory has grown past this is not used again, so that it can be collected. */
const KEPT_BYTES = 16 * 2 ** 20
let kept: Instance | undefined

export type ParsedSvg = InstanceType<Instance['Resvg']>
export type RenderedImage = ReturnType<ParsedSvg['render']>

export interface Resources {
  font?: wrapper.ResvgRenderOptions['font']
  /** PNG, JPEG and GIF images by their `href`, which starts with `https:`. As data URLs they would take several times the memory. Each is removed once resvg has its copy. */
  files?: Record<string, Uint8Array>
}

/** Parses an SVG, for `use` to render with this many pixels along one side. */
export async function withResvg<Result>(
  svg: string,
  fitTo: { mode: 'width' | 'height'; value: number },
  { font = { fontBuffers: [] }, files = {} }: Resources,
  use: (parsed: ParsedSvg) => Result | Promise<Result>,
): Promise<Result> {
  const instance = kept ?? (await instantiate(wasm))
  kept = undefined
  // For a string that is not all ASCII, the wrapper would reserve three bytes a character.
  const parsed = new instance.Resvg(new TextEncoder().encode(svg), { fitTo, font })
  const shape = fitTo.mode === 'width' ? parsed.height / parsed.width : parsed.width / parsed.height
  if (fitTo.value ** 2 * shape > LIMITS.imageMegapixels * 1e6)
    throw new Error('An SVG has other proportions than it was measured to have.')
  for (const href in files) {
    parsed.resolveImage(href, files[href]!)
    delete files[href]
  }
  const result = await use(parsed)
  parsed.free()
  if (instance.memory.buffer.byteLength <= KEPT_BYTES) kept = instance
  return result
}

/** The image is freed once `read` returns. */
export function readRendered<Result>(parsed: ParsedSvg, read: (image: RenderedImage) => Result): Result {
  const image = parsed.render()
  const result = read(image)
  image.free()
  return result
}

/** Renders an SVG of about this size in pixels. */
export const renderWithResvg = <Result>(
  svg: string,
  { w, h }: Size,
  resources: Resources,
  read: (image: RenderedImage) => Result,
): Promise<Result> =>
  withResvg(
    svg,
    { mode: w >= h ? 'width' : 'height', value: Math.max(1, Math.round(Math.max(w, h))) },
    resources,
    (parsed) => readRendered(parsed, read),
  )

/** resvg's colours are multiplied by alpha. */
export function bitmapOf({ width, height, pixels }: RenderedImage): Bitmap {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3]!
    if (alpha > 0 && alpha < 255)
      for (let i = at; i < at + 3; i++) pixels[i] = Math.min(255, (pixels[i]! * 255) / alpha)
  }
  return { width, height, pixels }
}
