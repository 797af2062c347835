import { readCards } from '../canvas/cards/read-cards.ts'
import { drawOnCopy } from '../canvas/draw/draw-on-copy.ts'
import { readTldr } from '../canvas/formats/read-tldr.ts'
import type { MermaidParser } from '../canvas/mermaid/convert.ts'
import { type Drawing, type PictureRequest, renderSvg } from '../canvas/render/render-svg.tsx'
import { runScript } from '../canvas/script/run-script.ts'
import type { Png, StudioApi, WritePart } from '../canvas/studio-api.ts'
import { type FontLoader, fontLoaderOf } from '../canvas/text/fonts.ts'
import { loadKind } from '../cards/load-kind.ts'
import { LIMITS } from '../protocol/limits.ts'
import type { Omission } from '../protocol/omissions.ts'
import { settle } from '../protocol/problem.ts'
import { sizedToDiagrams, withDiagrams } from './diagram/cards.ts'
import { elk } from './elk.ts'
import { withEmbeddedFonts, withFontsApart } from './embed-fonts.ts'
import { withImagesPrepared } from './images/prepare-images.ts'
import { pngWithin } from './png-within.ts'
import { quickjs } from './quickjs.ts'
import { rasterise, rasteriseInBands } from './rasterise.ts'

/** Mermaid is imported only when a diagram needs it. */
const mermaid = async (): Promise<MermaidParser> => (await import('./mermaid.ts')).mermaidParser

export const jobsFor = (assets: Fetcher): StudioApi => jobsWith(fontLoaderOf(assets, ''))

const jobsWith = (fonts: FontLoader): StudioApi => ({
  draw: (request, copy) => settle(() => drawOnCopy(request, copy, { fonts, engine: elk, mermaid })),
  exec: (input, copy) => settle(() => runScript(input, copy, { fonts, sandbox: quickjs })),
  readTldr: (json) => settle(() => readTldr(new TextDecoder().decode(json), fonts)),
  readDrawing: (kind, file) =>
    settle(async () => (await import('../canvas/importers/read-drawing.ts')).readDrawing(kind, file, fonts)),
  readSource: (format, text) =>
    settle(async () => (await import('../canvas/importers/read-source.ts')).readSource(format, text, fonts)),
  async readCards(cards) {
    if (cards.some(({ type }) => type === 'mermaid')) await mermaid()
    return settle(async () => sizedToDiagrams(cards, await readCards(cards, fonts, loadKind), fonts))
  },
  downloadOf: (type, content) =>
    settle(async () => (await loadKind(type)).download?.(content) ?? content.text),
  compileApp: ({ title, text }, tables) =>
    settle(async () => ({
      title,
      ...(await import('../cards/app/compile.ts')).compile(text),
      tables: (await import('../cards/app/tables.ts')).tablesOf(tables),
    })),
  readPage: (...args) => settle(async () => (await import('../cards/webpage/extract.ts')).readPage(...args)),
  readPdf: (bytes) => settle(async () => (await import('../cards/file/extract.ts')).readPdf(bytes)),
  smallCopy: (bytes) => settle(async () => (await import('./images/small-copy.ts')).smallCopyOf(bytes)),
  svg: (request) =>
    settle(async () => {
      const drawing = await drawingOf(request, fonts)
      return { svg: await withEmbeddedFonts(drawing, fonts), omissions: drawing.omissions }
    }),
  png: (request, scale, write) => settle(() => writePng(request, fonts, scale, write)),
  compactSvg: (request) => settle(async () => withFontsApart(await drawingOf(request, fonts), fonts)),
  compactPng: (request, scale, mostBytes) =>
    settle(() => compactPngOf({ ...request, allowsPlaceholders: true }, fonts, scale, mostBytes)),
})

const drawingOf = async (request: PictureRequest, fonts: FontLoader, scale?: number): Promise<Drawing> =>
  renderSvg(await withDiagrams(request, fonts), fonts, scale)

async function writePng(
  request: PictureRequest,
  fonts: FontLoader,
  scale: number,
  write: WritePart,
): Promise<Omission[]> {
  const prepared = await withImagesPrepared(request, scale, fonts)
  const drawing = await drawingOf(prepared, fonts, scale)
  const { bounds, omissions } = drawing
  if (bounds.w * bounds.h * scale ** 2 > LIMITS.picturePixels ** 2)
    await rasteriseInBands(drawing, scale, prepared.files, write)
  else await write(await rasterise(drawing, scale, prepared.files, (image) => image.asPng()))
  return omissions
}

async function compactPngOf(
  request: PictureRequest,
  fonts: FontLoader,
  scale: number,
  mostBytes: number,
): Promise<Png> {
  const prepared = await withImagesPrepared(request, scale, fonts)
  const drawing = await drawingOf(prepared, fonts, scale)
  const { omissions } = drawing
  // The pixels are copied out, so that resvg's memory can be collected while they are compressed further.
  const rendered = await rasterise(drawing, scale, prepared.files, (image) => {
    const whole = image.asPng()
    return whole.length <= mostBytes
      ? whole
      : { width: image.width, height: image.height, pixels: image.pixels }
  })
  const { bytes, ratio } =
    rendered instanceof Uint8Array ? { bytes: rendered, ratio: 1 } : pngWithin(rendered, mostBytes)
  return { bytes, scale: scale * ratio, omissions }
}
