import { spawnSync, type SpawnSyncOptions, type SpawnSyncReturns } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { z } from 'zod'
import { ROOT } from '../paths.ts'

const secretsSchema = z.array(z.object({ name: z.string() }))
const outputEntrySchema = z.object({ type: z.string(), targets: z.array(z.string()).optional() })

/** The commands of wrangler that a deploy uses. wrangler prints its own errors. */
export class Wrangler {
  readonly #program: string

  constructor(program: string) {
    this.#program = program
  }

  /** Without `--json`, `whoami` succeeds for someone who is not logged in. */
  isLoggedIn(): boolean {
    return this.#run(['whoami', '--json'], { stdio: ['ignore', 'ignore', 'inherit'] }).status === 0
  }

  /** Returns the Worker's addresses and routes as wrangler lists them, or undefined if it was not deployed. */
  deploy(config: string, isDryRun: boolean): string[] | undefined {
    const folder = mkdtempSync(join(tmpdir(), 'drawroom-deploy-'))
    const output = join(folder, 'output.ndjson')
    try {
      const { status } = this.#run(['deploy', '--config', config, ...(isDryRun ? ['--dry-run'] : [])], {
        stdio: 'inherit',
        env: { ...process.env, WRANGLER_OUTPUT_FILE_PATH: output },
      })
      if (status !== 0) return undefined
      if (isDryRun) return []
      // wrangler also succeeds when one of its questions is answered with no, and then lists no targets.
      const lines = existsSync(output) ? readFileSync(output, 'utf8').trim().split('\n') : []
      return lines
        .map((line) => outputEntrySchema.parse(JSON.parse(line)))
        .find(({ type }) => type === 'deploy')?.targets
    } finally {
      rmSync(folder, { recursive: true, force: true })
    }
  }

  /** Returns undefined unless wrangler has given the whole list. */
  secretNames(config: string): string[] | undefined {
    const { status, stdout } = this.#run(['secret', 'list', '--format', 'json', '--config', config], {
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    // Notices, such as of a proxy, come before the list.
    const list = /^\[(\]|$[^]*^\])/m.exec(stripVTControlCharacters(stdout))?.[0]
    try {
      return status === 0 ? secretsSchema.parse(JSON.parse(list ?? '')).map(({ name }) => name) : undefined
    } catch {
      return undefined
    }
  }

  /** The value goes by a pipe, so that it is in no file and on no command line. */
  putSecret(config: string, name: string, value: string): boolean {
    const options: SpawnSyncOptions = { input: value, stdio: ['pipe', 'inherit', 'inherit'] }
    return this.#run(['secret', 'put', name, '--config', config], options).status === 0
  }

  #run(args: string[], options: SpawnSyncOptions): SpawnSyncReturns<string> {
    return spawnSync(process.execPath, [this.#program, ...args], { ...options, cwd: ROOT, encoding: 'utf8' })
  }
}
