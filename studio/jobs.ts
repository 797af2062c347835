import { readCards } from '../canvas/cards/read-cards.ts'
import { drawOnCopy } from '../canvas/draw/on-copy.ts'
import { readTldr } from '../canvas/formats/read-tldr.ts'
import type { MermaidParser } from '../canvas/mermaid/convert.ts'
import { type Drawing, type PictureRequest, renderSvg } from '../canvas/render/render-svg.tsx'
import { runScript } from '../canvas/script/run-script.ts'
import type { StudioApi } from '../canvas/studio-api.ts'
import { type FontLoader, fontLoaderOf } from '../canvas/text/fonts.ts'
import { loadKind } from '../cards/load-kind.ts'
import { settle } from '../protocol/problem.ts'
import { sizedToDiagrams, withDiagrams } from './diagram/cards.ts'
import { elk } from './elk.ts'
import { withEmbeddedFonts, withFontsApart } from './embed-fonts.ts'
import { pngWithin } from './png-within.ts'
import { quickjs } from './quickjs.ts'
import { rasterise } from './rasterise.ts'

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
    return settle(async () => sizedToDiagrams(cards, await readCards(cards, fonts), fonts))
  },
  downloadOf: (type, content) =>
    settle(async () => (await loadKind(type)).download?.(content) ?? content.text),
  readPage: (...args) => settle(async () => (await import('../cards/webpage/extract.ts')).readPage(...args)),
  readPdf: (bytes) => settle(async () => (await import('../cards/file/extract.ts')).readPdf(bytes)),
  svg: (request) => settle(async () => withEmbeddedFonts(await drawingOf(request, fonts), fonts)),
  png: (request, scale) =>
    settle(async () =>
      rasterise(
        await drawingOf(request, fonts, scale),
        scale,
        (image) => image.asPng() as Uint8Array<ArrayBuffer>,
      ),
    ),
  compactSvg: (request) => settle(async () => withFontsApart(await drawingOf(request, fonts), fonts)),
  compactPng: (request, scale, mostBytes) =>
    settle(async () =>
      rasterise(await drawingOf({ ...request, allowsPlaceholders: true }, fonts, scale), scale, (image) => {
        const bytes = image.asPng()
        if (bytes.length <= mostBytes) return { bytes, scale }
        const smaller = pngWithin(image, mostBytes)
        return { bytes: smaller.bytes, scale: scale * smaller.ratio }
      }),
    ),
})

const drawingOf = async (request: PictureRequest, fonts: FontLoader, scale?: number): Promise<Drawing> =>
  renderSvg(await withDiagrams(request, fonts), fonts, scale)
