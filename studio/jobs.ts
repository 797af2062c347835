import { readCards } from '../canvas/cards/read-cards.ts'
import { drawOnCopy } from '../canvas/draw/draw-on-copy.ts'
import { readTldr } from '../canvas/formats/read-tldr.ts'
import type { MermaidParser } from '../canvas/mermaid/convert.ts'
import { type Drawing, type PictureRequest, renderSvg } from '../canvas/render/render-svg.tsx'
import { runScript } from '../canvas/script/run-script.ts'
import type { Png, StudioApi } from '../canvas/studio-api.ts'
import { type FontLoader, fontLoaderOf } from '../canvas/text/fonts.ts'
import { loadKind } from '../cards/load-kind.ts'
import { LIMITS } from '../protocol/limits.ts'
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
  png: (request, scale) => settle(() => pngOf(request, fonts, scale)),
  compactSvg: (request) => settle(async () => withFontsApart(await drawingOf(request, fonts), fonts)),
  compactPng: (request, scale, mostBytes) =>
    settle(() => pngOf({ ...request, allowsPlaceholders: true }, fonts, scale, mostBytes)),
})

const drawingOf = async (request: PictureRequest, fonts: FontLoader, scale?: number): Promise<Drawing> =>
  renderSvg(await withDiagrams(request, fonts), fonts, scale)

async function pngOf(
  request: PictureRequest,
  fonts: FontLoader,
  scale: number,
  mostBytes = Infinity,
): Promise<Png> {
  const prepared = await withImagesPrepared(request, scale, fonts)
  const drawing = await drawingOf(prepared, fonts, scale)
  const { bounds, omissions } = drawing
  if (mostBytes === Infinity && bounds.w * bounds.h * scale ** 2 > LIMITS.picturePixels ** 2)
    return { bytes: await rasteriseInBands(drawing, scale, prepared.files), scale, omissions }
  return rasterise(drawing, scale, prepared.files, (image) => {
    const whole = image.asPng()
    const { bytes, ratio } =
      whole.length > mostBytes ? pngWithin(image, mostBytes) : { bytes: whole, ratio: 1 }
    return { bytes, scale: scale * ratio, omissions }
  })
}
