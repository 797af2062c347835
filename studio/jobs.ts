import { drawOnCopy } from '../canvas/draw/on-copy.ts'
import { readTldr } from '../canvas/formats/read-tldr.ts'
import type { MermaidParser } from '../canvas/mermaid/convert.ts'
import { renderSvg } from '../canvas/render/render-svg.tsx'
import { runScript } from '../canvas/script/run-script.ts'
import type { StudioApi } from '../canvas/studio-api.ts'
import { type FontLoader, fontLoaderOf } from '../canvas/text/fonts.ts'
import { settle } from '../protocol/problem.ts'
import { elk } from './elk.ts'
import { withEmbeddedFonts } from './embed-fonts.ts'
import { quickjs } from './quickjs.ts'
import { rasterise } from './rasterise.ts'

/** Its start-up is left until a diagram needs it. */
const mermaid = async (): Promise<MermaidParser> => (await import('./mermaid.ts')).mermaidParser

export const jobsFor = (assets: Fetcher): StudioApi => jobsWith(fontLoaderOf(assets, ''))

const jobsWith = (fonts: FontLoader): StudioApi => ({
  draw: (request, copy) => settle(() => drawOnCopy(request, copy, { fonts, engine: elk, mermaid })),
  exec: (input, copy) => settle(() => runScript(input, copy, { fonts, sandbox: quickjs })),
  readTldr: (json) => settle(() => readTldr(json, fonts)),
  svg: async (request) => withEmbeddedFonts(await renderSvg(request, fonts), fonts),
  png: async (request, scale) => rasterise(await renderSvg(request, fonts), scale),
})
