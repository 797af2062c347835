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

/** Both Workers on empty storage, in a workerd whose memory is measured. The collections make it several times slower. */
export async function startMeasuredServer(vars: Record<string, string> = {}): Promise<Measured> {
  const configs = JSON.parse(readFileSync(fromRoot('dist/config/workers.json'), 'utf8')) as WorkerConfig[]
  const workers = configs.map(({ main, options }): V4WorkerOptions => {
    const { modulesRoot, modules } = modulesOf(fromRoot(main))
    return {
      ...options,
      rootPath: ROOT,
      bindings: { ...options.bindings, LOCAL_MODE: 'true', ...vars },
      unsafeDirectSockets: [{ host: '127.0.0.1', port: 0, entrypoint: 'Collector' }],
      modulesRoot,
      modules: [
        ...Object.entries(ADDED).map(([name, contents]) => ({
          type: 'ESModule' as const,
          path: join(modulesRoot, name),
          contents,
        })),
        ...modules,
      ],
    }
  })

  /** V8's names for the isolates, in the order that they are first asked to collect. */
  const addresses = new Set<string>()
  const most = new Map<string, number>()
  let kilobytes: number | undefined
  function read({ message }: { message: string }): void {
    const address = /^\[\d+:(0x\w+)/.exec(message)?.[1] ?? ''
    const [, part, size] = /(All spaces|Backing store memory)\D+(\d+) KB/.exec(message) ?? []
    if (/ ms: (Mark-Compact|Scavenge)/.test(message))
      kilobytes = message.includes('Mark-Compact') ? 0 : undefined
    if (message.includes('testing;')) addresses.add(address)
    if (!part || kilobytes === undefined) return
    kilobytes += Number(size)
    most.set(address, Math.max(kilobytes / 1024, most.get(address) ?? 0))
  }

  process.env.MINIFLARE_WORKERD_V8_FLAGS = V8_FLAGS
  const options = { host: '127.0.0.1', port: 0, cf: false, logRequests: false, handleStructuredLogs: read }
  const miniflare = new Miniflare(convertV4MiniflareOptions({ ...options, workers }))
  const { origin } = await miniflare.ready.finally(() => delete process.env.MINIFLARE_WORKERD_V8_FLAGS)
  const collectors = await Promise.all(
    workers.map(({ name }) => miniflare.unsafeGetDirectURL(name, 'Collector')),
  )

  async function collect(): Promise<void> {
    for (const url of collectors) await (await fetch(url)).arrayBuffer()
  }

  async function peaks(): Promise<Peaks> {
    for (let n = 0; n < HELD_BACK; n++) await collect()
    const [worker, studio] = [...addresses].map((address) => most.get(address))
    if (!worker || !studio) throw new Error('V8 has not reported a collection of each isolate.')
    most.clear()
    return { worker, studio }
  }

  await peaks()
  // Buffers grow without the heap, so collections are also asked for, in a quarter of the time.
  const life = new AbortController()
  const collecting = (async () => {
    while (!life.signal.aborted) {
      const start = performance.now()
      await collect()
      await sleep(Math.min(3 * (performance.now() - start), 1000))
    }
  })()

  return {
    origin,
    peaks,
    async close() {
      life.abort()
      await collecting.finally(() => miniflare.dispose())
    },
  }
}
