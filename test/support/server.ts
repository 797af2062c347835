import type { ChildProcess } from 'node:child_process'
import { subscribe } from 'node:diagnostics_channel'
import { readFileSync } from 'node:fs'
import { convertV4MiniflareOptions, Miniflare } from 'miniflare'
import { modulesOf } from '../../cli/server/modules.ts'
import type { WorkerConfig } from '../../cli/server/runtime.ts'
import { fromRoot, ROOT } from '../../scripts/paths.ts'
import { site } from './site.ts'

// Vitest gives a worker half a second to end, and one harness can spend it all on deleting its storage.
const children: ChildProcess[] = []
subscribe('child_process', ({ process: child }) => children.push(child))
process.prependListener('SIGTERM', () => children.forEach((child) => child.kill('SIGKILL')))

const [WORKER, STUDIO]: WorkerConfig[] = JSON.parse(
  readFileSync(fromRoot('dist/config/workers.json'), 'utf8'),
)

function workerOf({ main, options }: WorkerConfig, vars = {}) {
  return {
    ...options,
    rootPath: ROOT,
    bindings: { ...options.bindings, ...vars },
    ...modulesOf(fromRoot(main)),
  }
}

/**
 * Both built Workers in workerd, with empty storage. wrangler's `createTestHarness` has the same methods, but
 * it parses both bundles at each start and sends each request through a second workerd.
 */
export async function startHarness(
  vars: Record<string, string>,
  alter = (worker) => worker,
  alterStudio = (studio) => studio,
) {
  const log: string[] = []
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      host: '127.0.0.1',
      port: 0,
      cf: false,
      logRequests: false,
      handleStructuredLogs: ({ message }) => void log.push(message),
      unsafeInspectDurableObjects: true,
      workers: [alter(workerOf(WORKER, vars)), alterStudio(workerOf(STUDIO))],
    }),
  )
  const { name } = WORKER.options
  const worker = {
    getEnv: () => miniflare.getBindings(name),
    getDurableObjectStorage: (className: string, which: { name: string }) =>
      miniflare.unsafeGetDurableObjectStorage(name, className, which),
    evictDurableObject: (className: string, which: { name: string; webSockets?: 'hibernate' | 'close' }) =>
      miniflare.unsafeEvictDurableObject(name, className, which),
  }
  const harness = { getWorker: () => worker, close: () => miniflare.dispose() }
  return { harness, log, origin: (await miniflare.ready).origin }
}

/** One server for all the files that this process runs, so a test makes boards of its own. It ends with the process. */
/** For `startHarness`: a module that runs in place of a Worker's main one, which it can import as `./index.js`. */
export const wrappedIn = (contents: string) => (worker) => ({
  ...worker,
  modules: [{ type: 'ESModule', path: `${worker.modulesRoot}/wrapper.js`, contents }, ...worker.modules],
})

export const { harness, origin } = await startHarness({ LOCAL_MODE: 'true', OUTBOUND_ALLOW: site.origin })
