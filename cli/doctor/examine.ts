import { Client } from '@modelcontextprotocol/client'
import { VERSION } from '../../protocol/version.ts'
import { count } from '../../protocol/wording.ts'
import { allBoards } from '../../protocol/client.ts'
import { type Connection, enter, locate } from '../connection.ts'
import { transportTo } from '../mcp/transport.ts'
import { syncMirror } from '../mirror/sync.ts'
import type { Options } from '../options.ts'
import { SCRATCH_TITLE } from '../scratch.ts'

const CHECKS = ['health', 'version', 'access', 'mcp', 'draw', 'read', 'picture', 'delete', 'mirror'] as const

interface Check {
  name: (typeof CHECKS)[number]
  status: 'passed' | 'failed' | 'skipped'
  detail?: string
}

export interface Findings {
  ok: boolean
  url?: string
  versions: { command: string; server?: string; node: string }
  checks: Check[]
}

/** Runs a check, whose work gives a line about what it found, or throws what is wrong. */
type RunCheck = (name: Check['name'], work: () => Promise<string>) => Promise<void>

const PNG_SIGNATURE = '89504e470d0a1a0a'
const LABEL = 'Check-up ✓'

function assert(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Error(otherwise)
}

/** A check that needs one that has failed is skipped. */
export async function examine(options: Options): Promise<Findings> {
  const checks = CHECKS.map((name): Check => ({ name, status: 'skipped' }))
  const findings: Findings = {
    ok: true,
    url: options.url,
    versions: { command: VERSION, node: process.versions.node },
    checks,
  }
  const run: RunCheck = async (name, work) => {
    const outcome = await work().then(
      (detail) => ({ status: 'passed', detail }),
      (error: Error) => ((findings.ok = false), { status: 'failed', detail: error.message }),
    )
    Object.assign(checks[CHECKS.indexOf(name)]!, outcome)
  }

  const located = locate(options)
  await run('health', async () => `Drawroom answers, in ${(await located).health.mode} mode.`)
  if (!findings.ok) return findings
  const place = await located
  const { project, own, origin, health } = place
  findings.url = origin
  findings.versions.server = health.version
  await run('version', async () => {
    const fix = own ? 'Run `drawroom stop`; the next command starts this version.' : 'Update the older one.'
    assert(
      health.version === VERSION,
      `The server is ${health.version} and this command is ${VERSION}. ${fix}`,
    )
    return `Both are ${VERSION}.`
  })

  let connection: Connection | undefined
  await run('access', async () => {
    const entered = await enter(place, options)
    const boards = await allBoards(entered.call)
    connection = entered
    return `It lists ${count(boards.length, 'board')}.`
  })
  if (connection) {
    await checkMcp(connection, run)
    await checkDrawing(connection, run)
  }
  if (own?.mirror) {
    await run('mirror', async () => {
      const { blocked } = await syncMirror(project, own, { isThorough: true })
      assert(blocked.length === 0, blocked.map(({ text }) => text).join('\n'))
      return 'Boards and files are in step.'
    })
  }
  return findings
}

const checkMcp = (connection: Connection, run: RunCheck): Promise<void> =>
  run('mcp', async () => {
    const versions: unknown[] = []
    for (const mode of ['legacy', 'auto'] as const) {
      const client = new Client(
        { name: 'drawroom doctor', version: VERSION },
        { versionNegotiation: { mode } },
      )
      try {
        await client.connect(transportTo(connection))
        const { tools } = await client.listTools()
        assert(
          tools.some(({ name }) => name === 'draw'),
          'The server lists no draw tool.',
        )
        versions.push(client.getNegotiatedProtocolVersion())
      } finally {
        await client.close()
      }
    }
    return `It lists its tools over ${[...new Set(versions)].join(' and ')}.`
  })

async function checkDrawing({ call }: Connection, run: RunCheck): Promise<void> {
  let board = ''
  let isDrawn = false
  await run('draw', async () => {
    board = (await call('createBoard', { title: SCRATCH_TITLE })).id
    const shapes = [{ id: 'a', text: LABEL }, { id: 'b' }]
    const { created } = await call('draw', { board, shapes, arrows: [{ from: 'a', to: 'b' }] })
    assert(created.length === 3, `It made ${created.length} of two boxes and an arrow.`)
    isDrawn = true
    return 'It drew two boxes and an arrow.'
  })
  if (isDrawn) {
    await run('read', async () => {
      assert(
        (await call('scene', { board })).text.includes(LABEL),
        'The scene lacks the text that was drawn.',
      )
      return 'The scene has the text that was drawn.'
    })
    await run('picture', async () => {
      const png = Buffer.from(await (await call('look', { board })).arrayBuffer())
      assert(png.toString('hex', 0, 8) === PNG_SIGNATURE, 'The picture is not a PNG.')
      return `A PNG of ${png.readUInt32BE(16)} by ${png.readUInt32BE(20)} pixels.`
    })
  }
  if (!board) return
  await run('delete', async () => {
    await call('deleteBoard', { board })
    assert(!(await allBoards(call)).some(({ id }) => id === board), 'The scratch board is still listed.')
    return 'The scratch board is gone.'
  })
}
