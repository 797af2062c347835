import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname } from 'node:path'
import { LLMock } from '@copilotkit/aimock'
import { afterAll, onTestFinished } from 'vitest'
import { clientOf, signIn } from '../../cli/caller.ts'
import { fromRoot, ROOT } from '../../scripts/paths.ts'
import { BIN, ENV, project } from '../cli/support.ts'

/** A project with Drawroom installed, a home folder and a mock model, for a real agent's app to run in. */
export async function workplace(name: string) {
  const place = project(name)
  const { root, path, json } = place
  const home = `${dirname(root)}/home`
  for (const folder of [home, path('node_modules/.bin')]) mkdirSync(folder, { recursive: true })
  place.write('package.json', '{}')
  symlinkSync(ROOT, path('node_modules/drawroom'))
  symlinkSync(BIN, path('node_modules/.bin/drawroom'))
  chmodSync(BIN, 0o755)

  const mock = new LLMock({ port: 0, logLevel: 'silent' })
  await mock.start()
  afterAll(() => mock.stop())

  /** Has the model give these replies in turn, each a text, a tool with its input, or a function that gives either. */
  function script(...replies) {
    const sent = []
    mock.clearFixtures()
    mock.addFixture({
      match: { predicate: () => true },
      async response(request) {
        const names = (request.tools ?? []).map((tool) => tool.function?.name)
        // Apps also ask for titles and summaries.
        if (names.length === 0) return { content: '{}' }
        const next = replies[sent.push(request) - 1] ?? 'Done.'
        const reply = typeof next === 'function' ? await next() : next
        if (typeof reply === 'string') return { content: reply }
        const [tool, input] = reply
        // Claude Code and Codex do not list them with their own.
        const full =
          names.find((each) => new RegExp(`drawroom[_-]+${tool}$`).test(each)) ?? `mcp__drawroom__${tool}`
        return { toolCalls: [{ name: full, arguments: JSON.stringify(input) }] }
      },
    })
    return sent
  }

  function launch(program: string, args: string[], env = {}) {
    const PATH = `${dirname(process.execPath)}:${ENV.PATH}`
    const child = spawn(program, args, {
      cwd: root,
      detached: true,
      env: { ...ENV, PATH, HOME: home, ...env },
    })
    // The whole group, since npx passes no signal on.
    onTestFinished(() => void (child.exitCode ?? child.signalCode ?? process.kill(-child.pid)))
    const output = { out: '', err: '' }
    child.stdout.setEncoding('utf8').on('data', (text) => (output.out += text))
    child.stderr.setEncoding('utf8').on('data', (text) => (output.err += text))
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }))
    return { child, output, finish: () => (child.stdin.end(), ended) }
  }

  /** A person on the project's server, which is running. */
  async function person() {
    const { url } = await json(['status'])
    return clientOf(url, await signIn(url, 'Pat'))
  }
  return { ...place, home, model: mock.url, script, launch, person }
}

/** The pump's command for a host, as docs/hosts.md prints it: the table's heading, with the host's row in place of the dots. */
export function pumpCommandOf(host: string) {
  const page = readFileSync(fromRoot('docs/hosts.md'), 'utf8')
  const [, start] = /^\| Host +\| `(npx drawroom pump )…`/m.exec(page)
  const row = new RegExp(`^\\| \`${host}\` +\\| \`(--agent .*)\``, 'm').exec(page)
  return row ? start + row[1] : undefined
}

export const SHOP = {
  board: 'Shop',
  create: true,
  shapes: [{ id: 'web' }, { id: 'db', text: 'Orders DB' }],
  arrows: [{ from: 'web', to: 'db' }],
}

export const lastOf = ({ messages }, n = 3) => JSON.stringify(messages.slice(-n))
