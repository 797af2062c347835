import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { createClient } from '../protocol/client.ts'
import { startServer } from '../cli/server/launch.ts'
import { largerJobs, oneShapeDraws } from './draws.ts'
import { layouts } from './layouts.ts'
import { pictures } from './pictures.ts'
import { starts } from './start.ts'
import { steering } from './steering.ts'
import { tokenCheck } from './tokens.ts'

const data = mkdtempSync(join(tmpdir(), 'drawroom-bench-'))
const server = await startServer({ port: 0, data })
try {
  const call = createClient(server.url.replace('localhost', '127.0.0.1'))
  console.log(
    `${cpus().length} × ${cpus()[0]!.model}, load ${loadavg()[0]!.toFixed(1)}. Medians, with quartiles.\n`,
  )
  await oneShapeDraws(call)
  await largerJobs(call)
  await steering(server.url.replace('localhost', '127.0.0.1'))
  await pictures(call)
} finally {
  await server.stop()
  rmSync(data, { recursive: true, force: true })
}
await layouts()
await tokenCheck()
await starts()
