import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  convertV4MiniflareOptions,
  Miniflare,
  type Request,
  Response,
  type V4WorkerOptions,
  type V4WorkerOptionsShape,
} from 'miniflare'
import { fromPackage } from '../package-files.ts'
import { previewOf } from '../sources/preview.ts'
import { isDiskFull } from './disk.ts'
import { modulesOf } from './modules.ts'
import { HOST } from './ports.ts'

/**
 * The process that runs the two Workers, each in a workerd. It uses Miniflare, as `wrangler dev` does, without
 * wrangler's bundler, watchers, debugger and proxy. It ends when the process that started it lets go or dies.
 */

/** A wrangler.toml as the build writes it out, with its paths from the package's root. */
export interface WorkerConfig {
  main: string
  options: V4WorkerOptionsShape
}

/** It comes as a message, so that no secret is in a file or on a command line. */
export interface Orders {
  host: string
  port: number
  data: string
  /** The project whose code a local tab may preview. */
  root?: string
  /** For the public Worker. */
  vars: Record<string, string>
}

function workerOf({ main, options }: WorkerConfig, vars?: Orders['vars']): V4WorkerOptions {
  return {
    ...options,
    rootPath: fromPackage(),
    bindings: { ...options.bindings, ...vars },
    ...modulesOf(fromPackage(main)),
  }
}

const start = (
  worker: V4WorkerOptions,
  options: { host: string; port: number; resourcePersistencePath?: string },
): Miniflare =>
  new Miniflare(
    convertV4MiniflareOptions({
      ...options,
      // By default it downloads a sample `request.cf`.
      cf: false,
      logRequests: false,
      handleStructuredLogs: ({ message }) => console.error(message),
      workers: [worker],
    }),
  )

// Miniflare ends workerd when this process exits.
process.on('disconnect', () => process.exit())
const [{ host, port, data, root, vars }] = (await once(process, 'message')) as [Orders]
const [worker, studio] = JSON.parse(readFileSync(fromPackage('dist/config/workers.json'), 'utf8')) as [
  WorkerConfig,
  WorkerConfig,
]

// A workerd has one thread, so a layout or a picture would hold up every board in the same one.
// It checks no caller, so it is on loopback whatever the public Worker is on.
const inside = { host: HOST, port: 0 }
const apart = start({ ...workerOf(studio), unsafeDirectSockets: [inside] }, inside)
const app = workerOf(worker, vars)
const { host: address } = await apart.unsafeGetDirectURL()
const serviceBindings = {
  STUDIO: { external: { address, http: {} } },
  DISK: () => new Response(isDiskFull(data) ? 'full' : 'free'),
  ...(root && { PROJECT: async (request: Request) => Response.json(previewOf(root, await request.text())) }),
}
// The data is where `wrangler dev --persist-to` keeps it.
await start({ ...app, serviceBindings }, { host, port, resourcePersistencePath: join(data, 'v3') }).ready
process.send!('ready')
