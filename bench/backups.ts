import { execFile } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { fromRoot } from '../scripts/paths.ts'
import { serving } from './server.ts'
import { descendants, isWorkerd } from './descendants.ts'

const MB = 1024 * 1024

/** Megabytes resident in this process's descendants, by their programs' names. */
function memoryNow(): Map<string, number> {
  const sums = new Map<string, number>()
  for (const each of descendants()) {
    const name = each.args.includes('backup') ? 'command' : isWorkerd(each) ? 'server' : undefined
    if (name) sums.set(name, (sums.get(name) ?? 0) + each.megabytes)
  }
  return sums
}

async function backUp(origin: string, data: string): Promise<Record<string, number>> {
  const file = join(data, 'archive.gz')
  const peaks = { server: 0, command: 0 }
  const timer = setInterval(() => {
    for (const [name, size] of memoryNow())
      Object.assign(peaks, { [name]: Math.max(size, peaks[name as keyof typeof peaks]) })
  }, 100)
  const start = performance.now()
  await promisify(execFile)(
    process.execPath,
    [fromRoot('dist/cli/bin.js'), 'backup', file, '--url', origin],
    { cwd: data },
  ).finally(() => clearInterval(timer))
  return {
    'archive, MB': statSync(file).size / MB,
    seconds: (performance.now() - start) / 1000,
    'server, MB': peaks.server,
    'command, MB': peaks.command,
  }
}

/** Each on a server that has just started. The first folder is ten times the second. */
export async function compareBackups(folders: string[], names: string[]): Promise<void> {
  const backups = []
  for (const data of folders) backups.push(await serving(data, {}, (origin) => backUp(origin, data)))
  const [large, small] = backups as [Record<string, number>, Record<string, number>]
  console.log('A backup, and the most that was resident during it. The aim is level memory.')
  console.table(
    Object.fromEntries(
      Object.entries(large).map(([name, value]) => [
        name,
        {
          [names[0]!]: value.toFixed(1),
          [names[1]!]: small[name]!.toFixed(1),
          ratio: `${(value / small[name]!).toFixed(2)}×`,
        },
      ]),
    ),
  )
}
