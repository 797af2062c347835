import { WorkerEntrypoint } from 'cloudflare:workers'
import type { DrawRequest } from '../canvas/draw/draw.ts'
import { type BoardCopy, drawOnCopy, type DrawnOnCopy } from '../canvas/draw/on-copy.ts'
import { type Drawing, readTldr } from '../canvas/formats/read-tldr.ts'
import type { MermaidParser } from '../canvas/mermaid/convert.ts'
import { type PictureRequest, renderSvg } from '../canvas/render/render-svg.tsx'
import { runScript, type ScriptRun } from '../canvas/script/run-script.ts'
import type { StudioApi } from '../canvas/studio-api.ts'
import { type FontLoader, fontLoaderOf } from '../canvas/text/fonts.ts'
import type { Input } from '../protocol/operations.ts'
import { type Outcome, settle } from '../protocol/problem.ts'
import { elk } from './elk.ts'
import { withEmbeddedFonts } from './embed-fonts.ts'
import { quickjs } from './quickjs.ts'
import { rasterise } from './rasterise.ts'

/** Its start-up is left until a diagram needs it. */
const mermaid = async (): Promise<MermaidParser> => (await import('./mermaid.ts')).mermaidParser

/** The private Worker that does the heavy work on copies, in memory of its own. It holds no data. */
export default class Studio extends WorkerEntrypoint<{ FONTS: Fetcher }> implements StudioApi {
  get #fonts(): FontLoader {
    return fontLoaderOf(this.env.FONTS, '')
  }

  override fetch(): Response {
    return new Response('The studio answers only over its service binding.', { status: 404 })
  }

  draw(request: DrawRequest, copy: BoardCopy): Promise<Outcome<DrawnOnCopy>> {
    return settle(() => drawOnCopy(request, copy, { fonts: this.#fonts, engine: elk, mermaid }))
  }

  exec(input: Input<'exec'>, copy: BoardCopy): Promise<Outcome<ScriptRun>> {
    return settle(() => runScript(input, copy, { fonts: this.#fonts, sandbox: quickjs }))
  }

  readTldr(json: string): Promise<Outcome<Drawing>> {
    return settle(() => readTldr(json, this.#fonts))
  }

  async svg(request: PictureRequest): Promise<string> {
    return withEmbeddedFonts(await renderSvg(request, this.#fonts), this.#fonts)
  }

  async png(request: PictureRequest, scale: number): Promise<Uint8Array<ArrayBuffer>> {
    return rasterise(await renderSvg(request, this.#fonts), scale)
  }
}
