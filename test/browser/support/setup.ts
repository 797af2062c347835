import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startServer } from '../../../cli/server/launch.ts'
import { ensureChromium } from './chromium.ts'
import { SECRET } from './hosted.ts'

export default async function setup() {
  process.env.CHROMIUM_PATH = ensureChromium()
  const data = mkdtempSync(join(tmpdir(), 'drawroom-browser-'))
  const local = await startServer({ port: 0, data: join(data, 'local') })
  const hosted = await startServer({
    port: 0,
    data: join(data, 'hosted'),
    settings: { OWNER_SECRET: SECRET },
  })
  process.env.DRAWROOM_TEST_URL = local.url
  process.env.DRAWROOM_HOSTED_URL = hosted.url
  return async () => {
    await Promise.all([local.stop(), hosted.stop()])
    rmSync(data, { recursive: true, force: true, maxRetries: 5 })
  }
}
