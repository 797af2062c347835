import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { convertV4MiniflareOptions, Miniflare, type V4WorkerOptions } from 'miniflare'
import { modulesOf } from '../cli/server/modules.ts'
import type { WorkerConfig } from '../cli/server/runtime.ts'
import { fromRoot, ROOT } from '../scripts/paths.ts'

/** Megabytes in each isolate: its heap, and its wasm memory, buffers and strings outside the heap. */
export type Peaks = Record<'worker' | 'studio', number>

export interface Measured {
  origin: string
  /** The most that survived a full garbage collection since the last call. */
  peaks(): Promise<Peaks>
  close(): Promise<void>
}

/** V8 reports each collection, and makes a full one whenever the heap has grown by 15%, so also in the midst of a long job. */
const V8_FLAGS =
  '--expose-gc --trace-gc --trace-gc-verbose --heap-growing-percent=15 --max-semi-space-size=4 --no-incremental-marking --no-concurrent-array-buffer-sweeping'
/** workerd holds back the last 4 KB of what V8 prints, which is this many reports at most. */
const HELD_BACK = 5

/**
 * Modules that go before a Worker's own. The first adds an entry point that collects garbage, and collects at the end of each of the studio's jobs.
 * The second gives each wasm memory
 * a buffer of its size, since V8's own figure for wasm is rounded up to a power of two. Code reads `buffer` after each growth.
 */
const ADDED = {
  'measured.js': `import './wasm-shadows.js'
    export * from './index.js'
    import Worker from './index.js'
    export default Worker
    for (const name of Object.getOwnPropertyNames(Worker.prototype ?? {}).slice(1)) {
      const method = Worker.prototype[name]
      Worker.prototype[name] = async function (...args) {
        const result = await method.apply(this, args)
        gc()
        return [result, args][0]
      }
    }
    export const Collector = { fetch: () => (gc(), new Response()) }`,
  'wasm-shadows.js': `const shadows = new WeakMap()
    const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, 'buffer')
    Object.defineProperty(WebAssembly.Memory.prototype, 'buffer', {
      get() {
        const buffer = get.call(this)
        if (buffer.byteLength - (shadows.get(this)?.byteLength ?? 0) < 1e6) return buffer
        shadows.get(this)?.transfer(0)
        shadows.set(this, new ArrayBuffer(buffer.byteLength))
        gc()
        return buffer
      },
    })`,
}

interface MeasuredWorker {
  miniflare: Miniflare
  collect(): Promise<void>
  peak(): Promise<number>
}

async function startWorker(
  { main, options }: WorkerConfig,
  more: Partial<WorkerConfig['options']>,
): Promise<MeasuredWorker> {
  /** V8's name for the Worker's isolate. Miniflare has others in the same process. */
  let isolate: string | undefined
  let most = 0
  let kilobytes: number | undefined
  function read({ message }: { message: string }): void {
    const address = /^\[\d+:(0x\w+)/.exec(message)?.[1]
    if (message.includes('testing;')) isolate ??= address
    if (address !== isolate) return
    if (/ ms: (Mark-Compact|Scavenge)/.test(message))
      kilobytes = message.includes('Mark-Compact') ? 0 : undefined
    const size = /(?:All spaces|Backing store memory)\D+(\d+) KB/.exec(message)?.[1]
    if (size && kilobytes !== undefined) most = Math.max(most, (kilobytes += Number(size)) / 1024)
  }

  const { modulesRoot, modules } = modulesOf(fromRoot(main))
  const added = Object.entries(ADDED).map(([name, contents]) => ({
    type: 'ESModule' as const,
    path: join(modulesRoot, name),
    contents,
  }))
  const loopback = { host: '127.0.0.1', port: 0 }
  const worker = {
    ...{ ...options, ...more, rootPath: ROOT, modulesRoot, modules: [...added, ...modules] },
    unsafeDirectSockets: [loopback, { ...loopback, entrypoint: 'Collector' }],
  } as V4WorkerOptions
  process.env.MINIFLARE_WORKERD_V8_FLAGS = V8_FLAGS
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      ...loopback,
      cf: false,
      logRequests: false,
      handleStructuredLogs: read,
      workers: [worker],
    }),
  )
  await miniflare.ready.finally(() => delete process.env.MINIFLARE_WORKERD_V8_FLAGS)
  const collector = await miniflare.unsafeGetDirectURL(options.name, 'Collector')
  const collect = async (): Promise<void> => void (await (await fetch(collector)).arrayBuffer())

  async function peak(): Promise<number> {
    for (let n = 0; n < HELD_BACK; n++) await collect()
    const found = most
    if (!found) throw new Error('V8 has reported no collection.')
    most = 0
    return found
  }
  return { miniflare, collect, peak }
}

/** Both Workers on empty storage, each in a workerd whose memory is measured. The collections make them several times slower. */
export async function startMeasuredServer(vars: Record<string, string> = {}): Promise<Measured> {
  const [app, apart] = JSON.parse(readFileSync(fromRoot('dist/config/workers.json'), 'utf8')) as [
    WorkerConfig,
    WorkerConfig,
  ]
  const studio = await startWorker(apart, {})
  const { host: address } = await studio.miniflare.unsafeGetDirectURL()
  const worker = await startWorker(app, {
    bindings: { ...app.options.bindings, LOCAL_MODE: 'true', ...vars },
    serviceBindings: { STUDIO: { external: { address, http: {} } } },
  })
  const peaks = async (): Promise<Peaks> => ({ worker: await worker.peak(), studio: await studio.peak() })

  await peaks()
  // Buffers grow without the heap, so collections are also asked for, in a quarter of the time.
  const life = new AbortController()
  const collecting = [worker, studio].map(async ({ collect, miniflare }) => {
    while (!life.signal.aborted) {
      const start = performance.now()
      await collect()
      await sleep(Math.min(3 * (performance.now() - start), 1000))
    }
    await miniflare.dispose()
  })

  return {
    origin: (await worker.miniflare.ready).origin,
    peaks,
    async close() {
      life.abort()
      await Promise.all(collecting)
    },
  }
}
