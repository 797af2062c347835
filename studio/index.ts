import { WorkerEntrypoint } from 'cloudflare:workers'
import type { StudioApi } from '../canvas/studio-api.ts'

// Libraries log input that they cannot parse, which would leak a board's text. Callers get the error instead.
console.error = console.warn = (): void => {}

/** The private Worker that does the heavy work on copies, in memory of its own. It holds no data. */
export default class Studio extends WorkerEntrypoint<{ FONTS: Fetcher }> implements StudioApi {
  async #run<Result>(job: (jobs: StudioApi) => Promise<Result>): Promise<Result> {
    try {
      // Import the libraries at the first job, since Cloudflare gives a Worker only one second to start.
      return await job((await import('./jobs.ts')).jobsFor(this.env.FONTS))
    } catch (error) {
      // RPC keeps an error's own fields, but not its stack, which the caller's log needs.
      throw error instanceof Error ? Object.assign(error, { remoteStack: error.stack }) : error
    }
  }

  override fetch(): Response {
    return new Response('The studio answers only over its service binding.', { status: 404 })
  }

  draw(...args: Parameters<StudioApi['draw']>): ReturnType<StudioApi['draw']> {
    return this.#run((jobs) => jobs.draw(...args))
  }

  exec(...args: Parameters<StudioApi['exec']>): ReturnType<StudioApi['exec']> {
    return this.#run((jobs) => jobs.exec(...args))
  }

  readTldr(...args: Parameters<StudioApi['readTldr']>): ReturnType<StudioApi['readTldr']> {
    return this.#run((jobs) => jobs.readTldr(...args))
  }

  readDrawing(...args: Parameters<StudioApi['readDrawing']>): ReturnType<StudioApi['readDrawing']> {
    return this.#run((jobs) => jobs.readDrawing(...args))
  }

  readSource(...args: Parameters<StudioApi['readSource']>): ReturnType<StudioApi['readSource']> {
    return this.#run((jobs) => jobs.readSource(...args))
  }

  readCards(...args: Parameters<StudioApi['readCards']>): ReturnType<StudioApi['readCards']> {
    return this.#run((jobs) => jobs.readCards(...args))
  }

  downloadOf(...args: Parameters<StudioApi['downloadOf']>): ReturnType<StudioApi['downloadOf']> {
    return this.#run((jobs) => jobs.downloadOf(...args))
  }

  compileApp(...args: Parameters<StudioApi['compileApp']>): ReturnType<StudioApi['compileApp']> {
    return this.#run((jobs) => jobs.compileApp(...args))
  }

  readPage(...args: Parameters<StudioApi['readPage']>): ReturnType<StudioApi['readPage']> {
    return this.#run((jobs) => jobs.readPage(...args))
  }

  readPdf(...args: Parameters<StudioApi['readPdf']>): ReturnType<StudioApi['readPdf']> {
    return this.#run((jobs) => jobs.readPdf(...args))
  }

  smallCopy(...args: Parameters<StudioApi['smallCopy']>): ReturnType<StudioApi['smallCopy']> {
    return this.#run((jobs) => jobs.smallCopy(...args))
  }

  svg(...args: Parameters<StudioApi['svg']>): ReturnType<StudioApi['svg']> {
    return this.#run((jobs) => jobs.svg(...args))
  }

  png(...args: Parameters<StudioApi['png']>): ReturnType<StudioApi['png']> {
    return this.#run((jobs) => jobs.png(...args))
  }

  compactSvg(...args: Parameters<StudioApi['compactSvg']>): ReturnType<StudioApi['compactSvg']> {
    return this.#run((jobs) => jobs.compactSvg(...args))
  }

  compactPng(...args: Parameters<StudioApi['compactPng']>): ReturnType<StudioApi['compactPng']> {
    return this.#run((jobs) => jobs.compactPng(...args))
  }
}
