import { cpus, loadavg } from 'node:os'
import { createClient } from '../protocol/client.ts'
import { bridge } from './bridge.ts'
import { caching } from './caching.ts'
import { cards } from './cards.ts'
import { checks } from './check.ts'
import { copies } from './copies.ts'
import { crowd } from './crowd.ts'
import { largerJobs, oneShapeDraws } from './draws.ts'
import { dragDuringExport, fileMemory } from './files.ts'
import { growth } from './growth.ts'
import { icons } from './icons.ts'
import { layouts } from './layouts.ts'
import { library } from './library.ts'
import { memory } from './memory.ts'
import { pictures } from './pictures.ts'
import { polling } from './polling.ts'
import { firstDrafts, revisions } from './revisions.ts'
import { rooms } from './rooms.ts'
import { rows } from './rows.ts'
import { scaling } from './scaling.ts'
import { neighbours } from './neighbours.ts'
import { withServer } from './server.ts'
import { starts } from './start.ts'
import { steering } from './steering.ts'
import { storage } from './storage.ts'
import { tokenCheck } from './tokens.ts'
import { waking } from './waking.ts'

/** All the parts, or those that the arguments name. */
async function run(parts: Record<string, () => Promise<void>>): Promise<void> {
  const named = process.argv.slice(2)
  for (const [name, part] of Object.entries(parts))
    if (named.length === 0 || named.includes(name)) await part()
}

console.log(
  `${cpus().length} × ${cpus()[0]!.model}, load ${loadavg()[0]!.toFixed(1)}. Medians, with quartiles.\n`,
)
await withServer({}, (origin) => {
  const call = createClient(origin)
  return run({
    draws: () => oneShapeDraws(call),
    jobs: () => largerJobs(call),
    steering: () => steering(origin),
    polling: () => polling(origin),
    pictures: () => pictures(call),
    icons: () => icons(call),
    drafts: () => firstDrafts(call),
    revisions: () => revisions(call),
    cards: () => cards(call),
    growth: () => growth(call),
    exporting: () => dragDuringExport(origin),
    scaling: () => scaling(origin),
    neighbours: () => neighbours(origin),
  })
})
await run({
  rooms,
  rows,
  waking,
  memory,
  files: fileMemory,
  bridge,
  crowd,
  caching,
  library,
  copies,
  storage,
  layouts,
  tokens: tokenCheck,
  starts,
  checks,
})
