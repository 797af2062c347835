import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  convertV4MiniflareOptions,
  Miniflare,
  type V4WorkerOptions,
  type V4WorkerOptionsShape,
} from 'miniflare'
import { fromPackage } from '../package-files.ts'
import { modulesOf } from './modules.ts'

/**
 * The process that runs both Workers in workerd. It uses Miniflare, as `wrangler dev` does, without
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

// Miniflare ends workerd when this process exits.
process.on('disconnect', () => process.exit())
const [{ host, port, data, vars }] = (await once(process, 'message')) as [Orders]
const configs = JSON.parse(readFileSync(fromPackage('dist/config/workers.json'), 'utf8')) as WorkerConfig[]
const miniflare = new Miniflare(
  convertV4MiniflareOptions({
    host,
    port,
    // Where `wrangler dev --persist-to` keeps it.
    resourcePersistencePath: join(data, 'v3'),
    // By default it downloads a sample `request.cf`.
    cf: false,
    logRequests: false,
    handleStructuredLogs: ({ message }) => console.error(message),
    workers: configs.map((config, i) => workerOf(config, i === 0 ? vars : undefined)),
  }),
)
await miniflare.ready
process.send!('ready')
