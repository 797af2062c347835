import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'
import { createClient } from '../../protocol/client.ts'
import { fromRoot } from '../../scripts/paths.ts'

export const BIN = fromRoot('dist/cli/bin.js')
/** None of the settings of whoever runs the tests. */
export const ENV = { PATH: process.env.PATH!, HOME: process.env.HOME!, CI: 'true' }

interface Extras {
  input?: string | Uint8Array
  env?: Record<string, string>
  cwd?: string
}

/** A repository in which to run the built command. Call it outside a test: it lasts for the file. */
export function project(name: string, binIn = (_root: string) => BIN) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'drawroom-')))
  const root = join(parent, name)
  mkdirSync(join(root, '.git'), { recursive: true })

  const start = (args: string[], { input = '', env, cwd = root }: Extras = {}) => {
    const child = spawn(process.execPath, [binIn(root), ...args], { cwd, env: { ...ENV, ...env } })
    const output = { out: '', err: '' }
    child.stdout.setEncoding('utf8').on('data', (text) => (output.out += text))
    child.stderr.setEncoding('utf8').on('data', (text) => (output.err += text))
    child.stdin.end(input)
    return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) }
  }
  const run = (args: string[], extras?: Extras) => start(args, extras).ended
  /** The result of a command, which must succeed. */
  const json = async (args: string[], extras?: Extras) => {
    const { code, out, err } = await run(['--json', ...args], extras)
    if (code !== 0) throw new Error(`drawroom ${args.join(' ')} ended with ${code}: ${err}${out}`)
    return JSON.parse(out)
  }
  const path = (file: string) => join(root, file)
  const read = (file: string) => readFileSync(path(file), 'utf8')
  const write = (file: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(file)), { recursive: true })
    writeFileSync(path(file), content)
  }
  /** Starts its server if need be. */
  const client = async () => {
    const { url } = await json(['call', 'createBoard', '{"title": "First"}'])
    return createClient(new URL(url).origin)
  }

  afterAll(async () => {
    await run(['stop'])
    rmSync(parent, { recursive: true, force: true })
  })
  return { root, start, run, json, path, read, write, client }
}

export const box = (id: string, text = id) => ({ shapes: [{ id, text }] })
