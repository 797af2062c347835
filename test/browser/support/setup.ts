import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startServer } from '../../../scripts/server.ts'
import { ensureChromium } from './chromium.ts'

export default async function setup() {
  process.env.CHROMIUM_PATH = ensureChromium()
  const data = mkdtempSync(join(tmpdir(), 'drawroom-browser-'))
  const server = await startServer({ port: 0, data })
  process.env.DRAWROOM_TEST_URL = server.url
  return async () => {
    await server.stop()
    rmSync(data, { recursive: true, force: true, maxRetries: 5 })
  }
}
