import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { connectLines } from '../protocol/connect.ts'
import { buildStale } from './build.ts'
import { fromRoot } from './paths.ts'
import { CannotStart, type Server, startServer, tryPort } from './server.ts'

const USAGE = 'Usage: npm start -- [--port 8787] [--data .drawroom]'

function options(): { port: number; data: string } {
  try {
    const { values } = parseArgs({
      options: { port: { type: 'string', default: '8787' }, data: { type: 'string' } },
    })
    if (!/^\d+$/.test(values.port) || Number(values.port) > 65_535)
      throw new Error('--port takes a number from 0 to 65535.')
    // npm runs scripts in the project's folder, and a path means the one that the user typed it in.
    const data = values.data ? resolve(process.env.INIT_CWD ?? '', values.data) : fromRoot('.drawroom')
    return { port: Number(values.port), data }
  } catch (error) {
    throw new CannotStart(`${(error as Error).message}\n${USAGE}`)
  }
}

async function start(): Promise<void> {
  const { port, data } = options()
  if (existsSync(fromRoot('.dev.vars'))) process.loadEnvFile(fromRoot('.dev.vars'))
  if (process.env.OWNER_SECRET)
    throw new CannotStart(
      'OWNER_SECRET is set, but this version has no hosted mode. Unset it to run locally.',
    )

  let server: Server | undefined
  let isStopping = false
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      isStopping = true
      if (server) void server.stop()
      else process.exit(0)
    })
  }
  await tryPort(port)
  await buildStale()
  server = await startServer({ port, data })

  const [first] = connectLines(server.url)
  console.log(`\nDrawroom is running at ${server.url}\n\nConnect ${first!.host}:\n  ${first!.line}\n`)
  console.log(`Any MCP client: ${server.url}/mcp\nBoards are stored in ${data}. Ctrl-C stops the server.\n`)
  if (!process.env.CI)
    await (await import('open')).default(server.url).catch(() => console.log('Open the link in a browser.'))
  const code = await server.exited
  process.exitCode = isStopping ? 0 : code
}

try {
  await start()
} catch (error) {
  if (!(error instanceof CannotStart)) throw error
  console.error(error.message)
  process.exitCode = 1
}
