import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { convertV4MiniflareOptions, Miniflare, type V4WorkerOptions } from 'miniflare'
import { WebSocket } from 'ws'
import { modulesOf } from '../cli/server/modules.ts'
import { tryPort } from '../cli/server/ports.ts'
import type { WorkerConfig } from '../cli/server/runtime.ts'
import { fromRoot, ROOT } from '../scripts/paths.ts'
import { withFolder } from './server.ts'

export type Inspect = <Result>(method: string, params?: object) => Promise<Result>

export interface Inspected {
  origin: string
  /** V8's inspector, by isolate. */
  isolates: Record<'worker' | 'studio', Inspect>
  /** Drops all that a board holds in memory. */
  evict(board: string): Promise<unknown>
}

async function inspectorOf(port: number, name: string): Promise<{ socket: WebSocket; inspect: Inspect }> {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/${name}`)
  const waiting: ((result: never) => void)[] = []
  socket.on('message', (data) => {
    const { id, result } = JSON.parse(String(data)) as { id: number; result: never }
    waiting[id]?.(result)
  })
  await once(socket, 'open')
  return {
    socket,
    inspect: (method, params) =>
      new Promise((resolve) =>
        socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params })),
      ),
  }
}

/** Both Workers in one workerd that can be looked into, storing to disk. `wrapper` is the text of a module to run in place of the public Worker's main one. */
export const withInspectedServer = <T>(
  use: (server: Inspected) => Promise<T>,
  wrapper?: string,
): Promise<T> =>
  withFolder(async (resourcePersistencePath) => {
    const configs = JSON.parse(readFileSync(fromRoot('dist/config/workers.json'), 'utf8')) as WorkerConfig[]
    const workers = configs.map(({ main, options }): V4WorkerOptions => ({
      ...options,
      rootPath: ROOT,
      unsafeInspectorProxy: true,
      bindings: { ...options.bindings, LOCAL_MODE: 'true' },
      ...modulesOf(fromRoot(main)),
    }))
    const { modules, modulesRoot } = workers[0] as ReturnType<typeof modulesOf>
    if (wrapper)
      (modules as object[]).unshift({
        type: 'ESModule',
        path: `${modulesRoot}/wrapper.js`,
        contents: wrapper,
      })
    const inspectorPort = await tryPort(0)
    const options = {
      host: '127.0.0.1',
      port: 0,
      cf: false,
      logRequests: false,
      unsafeInspectDurableObjects: true,
    }
    const miniflare = new Miniflare(
      convertV4MiniflareOptions({ ...options, inspectorPort, resourcePersistencePath, workers }),
    )
    const { origin } = await miniflare.ready
    const [worker, studio] = await Promise.all(workers.map(({ name }) => inspectorOf(inspectorPort, name!)))
    try {
      return await use({
        origin,
        isolates: { worker: worker!.inspect, studio: studio!.inspect },
        evict: (name) => miniflare.unsafeEvictDurableObject(workers[0]!.name!, 'Board', { name }),
      })
    } finally {
      for (const each of [worker, studio]) each!.socket.terminate()
      await miniflare.dispose()
    }
  })
