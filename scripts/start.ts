import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { Failure, failureOf } from '../cli/failure.ts'
import { ownDataOf } from '../cli/project.ts'
import { DEFAULT_PORT, defaultPort, parsePort, tryPort } from '../cli/server/ports.ts'
import { serve } from '../cli/server/serve.ts'
import { refuseShortSecret } from '../cli/server/short-secret.ts'
import { warn } from '../cli/terminal.ts'
import { buildStale } from './build.ts'
import { ROOT } from './paths.ts'

const USAGE = `Usage: npm start -- [--port ${DEFAULT_PORT}] [--data .drawroom] [--demo]`

function options(): { port: number; data: string; demo?: boolean } {
  try {
    const { values } = parseArgs({
      options: { port: { type: 'string' }, data: { type: 'string' }, demo: { type: 'boolean' } },
    })
    // npm runs scripts in the project's folder, and a path means the one that the user typed it in.
    const data = values.data ? resolve(process.env.INIT_CWD ?? '', values.data) : ownDataOf(ROOT)
    return {
      port: values.port === undefined ? defaultPort() : parsePort(values.port),
      data,
      demo: values.demo,
    }
  } catch (error) {
    throw new Failure('usage', `${(error as Error).message}\n${USAGE}`)
  }
}

// Node 22 would call node:sqlite experimental.
process.removeAllListeners('warning')
try {
  const { port, data, demo } = options()
  // A short secret or a busy port is worth knowing of before a build.
  refuseShortSecret(ROOT)
  await tryPort(port)
  await buildStale()
  // The boards are not about this checkout, so they get no files in it.
  await serve({ root: ROOT, data }, { port, demo, open: true, mirror: false })
} catch (error) {
  warn(failureOf(error).message)
  process.exitCode = 1
}
