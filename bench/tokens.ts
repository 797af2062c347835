import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startServer } from '../cli/server/launch.ts'
import { checked, createClient } from '../protocol/client.ts'
import { ARCHITECTURE } from '../test/support/fixtures.ts'
import { boardOf } from './draws.ts'
import { type Cases, compared, interleaved } from './samples.ts'

const ROUNDS = 300
const WARM_UPS = 100

/** The same draw on two fresh servers, of which one is hosted. */
export async function tokenCheck(): Promise<void> {
  const data = mkdtempSync(join(tmpdir(), 'drawroom-bench-'))
  const secret = crypto.randomUUID()
  const local = await startServer({ port: 0, data: join(data, 'local') })
  const hosted = await startServer({
    port: 0,
    data: join(data, 'hosted'),
    settings: { OWNER_SECRET: secret },
  })
  try {
    const body = JSON.stringify({ name: 'Owner', secret })
    const { headers } = await fetch(`${hosted.url}/api/session`, { method: 'POST', body }).then(checked)
    const owner = createClient(hosted.url, { cookie: headers.getSetCookie()[0]!.split(';')[0]! })
    const { token } = await owner('createToken', { name: 'Bench', role: 'editor' })

    const cases: Cases = {}
    for (const [name, call] of [
      ['with a token', createClient(hosted.url, { authorization: `Bearer ${token}` })],
      ['in local mode', createClient(local.url)],
    ] as const) {
      const board = await boardOf(call, [ARCHITECTURE.draw])
      cases[name] = (round) => call('draw', { board, shapes: [{ id: 'lone', x: -900 - round, y: 400 }] })
    }
    console.log('A one-shape draw with a token, against local mode. The aim is 1.2× at most.')
    console.table([compared(await interleaved(cases, ROUNDS, WARM_UPS))])
  } finally {
    await Promise.all([local.stop(), hosted.stop()])
    rmSync(data, { recursive: true, force: true })
  }
}
