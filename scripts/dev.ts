import { fork } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import type { AddressInfo } from 'node:net'
import { resolve } from 'node:path'
import { Command } from 'commander'
import { createServer } from 'vite'
import { failureOf } from '../cli/failure.ts'
import { DEFAULT_PORT, HOST, parsePort, tryPort } from '../cli/server/ports.ts'
import { fromRoot, ROOT } from './paths.ts'
import { WRANGLER_ENV } from './wrangler-env.ts'

/**
 * `npm run dev`. Vite serves the client and passes the Worker's routes on to `wrangler dev`, which runs both Workers
 * and rebuilds them by the `[build]` of each one's settings.
 */

const WORKER_ROUTES = '^/(api|mcp|health|card-frame|app-runtime|fonts)([/?]|$)'

/** Gives the public Worker's origin once it answers. wrangler and this process end together. */
async function startWorkers(data: string): Promise<string> {
  const wrangler = fork(
    createRequire(import.meta.url).resolve('wrangler'),
    [
      ...['dev', '--config', 'wrangler.toml', '--config', 'wrangler.studio.toml', '--local'],
      ...['--ip', HOST, '--port', '0', '--inspector-ip', HOST, '--inspector-port', '0'],
      // As flags, these are in no file that a deployment reads. The empty secret overrides one in .dev.vars.
      ...['--var', 'LOCAL_MODE:true', '--var', 'OWNER_SECRET:'],
      ...['--persist-to', data],
    ],
    // Without a keyboard wrangler offers no tunnel, which would take the server off loopback.
    { cwd: ROOT, env: { ...process.env, ...WRANGLER_ENV }, stdio: ['ignore', 'inherit', 'inherit', 'ipc'] },
  )
  wrangler.on('exit', (code) => process.exit(code ?? 1))
  process.on('exit', () => wrangler.kill())
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit())
  const [ready] = (await once(wrangler, 'message')) as [string]
  return `http://${HOST}:${(JSON.parse(ready) as { port: number }).port}`
}

/** Gives the address to open. */
async function startClient(port: number, workerOrigin: string): Promise<string> {
  const vite = await createServer({
    configFile: fromRoot('client/vite.config.ts'),
    logLevel: 'info',
    clearScreen: false,
    server: {
      host: HOST,
      port,
      strictPort: true,
      // Host and Origin are passed on as they came, so the Worker's own checks of them hold.
      proxy: { [WORKER_ROUTES]: { target: workerOrigin, ws: true } },
    },
  })
  await vite.listen()
  return `http://localhost:${(vite.httpServer!.address() as AddressInfo).port}`
}

const options = new Command('npm run dev --')
  .description('Serve your edits as you save them.')
  .option('--port <n>', 'the port on loopback', String(DEFAULT_PORT))
  .option('--data <dir>', 'where the boards are kept (default: .wrangler/state)')
  .parse()
  .opts<{ port: string; data?: string }>()

try {
  const port = parsePort(options.port)
  await tryPort(port)
  // npm runs scripts in the project's folder, and a path means the one that the user typed it in.
  const data = options.data ? resolve(process.env.INIT_CWD ?? '', options.data) : fromRoot('.wrangler/state')
  console.log(`\nDrawroom is running at ${await startClient(port, await startWorkers(data))}\n`)
} catch (error) {
  console.error(failureOf(error).message)
  process.exit(1)
}
