import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { createClient } from '../protocol/client.ts'
import { startServer } from '../cli/server/launch.ts'
import { cards } from './cards.ts'
import { largerJobs, oneShapeDraws } from './draws.ts'
import { layouts } from './layouts.ts'
import { pictures } from './pictures.ts'
import { starts } from './start.ts'
import { steering } from './steering.ts'
import { tokenCheck } from './tokens.ts'

const data = mkdtempSync(join(tmpdir(), 'drawroom-bench-'))
const server = await startServer({ port: 0, data })
const origin = server.url.replace('localhost', '127.0.0.1')
const call = createClient(origin)
const WITH_SERVER = {
  draws: () => oneShapeDraws(call),
  jobs: () => largerJobs(call),
  steering: () => steering(origin),
  pictures: () => pictures(call),
  cards: () => cards(call),
}

/** All the parts, or those that the arguments name. */
async function run(parts: Record<string, () => Promise<void>>): Promise<void> {
  const named = process.argv.slice(2)
  for (const [name, part] of Object.entries(parts))
    if (named.length === 0 || named.includes(name)) await part()
}

try {
  console.log(
    `${cpus().length} × ${cpus()[0]!.model}, load ${loadavg()[0]!.toFixed(1)}. Medians, with quartiles.\n`,
  )
  await run(WITH_SERVER)
} finally {
  await server.stop()
  rmSync(data, { recursive: true, force: true })
}
await run({ layouts, tokens: tokenCheck, starts })
