import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { fromRoot } from './paths.ts'

interface Target {
  /** Its folder, which is emptied before a build. */
  folder: string
  inputs: string[]
  build(folder: string): Promise<unknown>
}

const SHARED = ['package.json', 'package-lock.json', 'protocol']

/** The builders are loaded on need, as a start with nothing to build should not wait for them. */
const TARGETS: Record<string, Target> = {
  worker: {
    folder: 'dist/worker',
    inputs: [...SHARED, 'scripts/bundle.ts', 'canvas', 'durable-objects', 'migrations', 'worker'],
    build: async (folder) => (await import('./bundle.ts')).bundleWorker('worker', folder),
  },
  studio: {
    folder: 'dist/studio',
    inputs: [...SHARED, 'scripts/bundle.ts', 'canvas', 'studio'],
    build: async (folder) => (await import('./bundle.ts')).bundleWorker('studio', folder),
  },
  client: {
    folder: 'dist/client/app',
    inputs: [...SHARED, 'client'],
    build: async () => (await import('vite')).build({ configFile: fromRoot('client/vite.config.ts') }),
  },
  fonts: {
    folder: 'dist/client/fonts',
    inputs: ['package-lock.json', 'scripts/fonts.ts'],
    build: async (folder) => (await import('./fonts.ts')).buildFonts(folder),
  },
}

function digestOf(inputs: string[]): string {
  const hash = createHash('sha256')
  const add = (path: string): void => {
    if (statSync(fromRoot(path)).isFile()) hash.update(path).update(readFileSync(fromRoot(path)))
    else
      for (const name of readdirSync(fromRoot(path)).toSorted())
        if (!name.startsWith('.')) add(`${path}/${name}`)
  }
  inputs.forEach(add)
  return hash.digest('hex')
}

/** Builds whatever is missing, or was built from other sources. */
export async function buildStale(): Promise<void> {
  const builds = Object.entries(TARGETS).map(async ([name, { folder, inputs, build }]) => {
    const stamp = fromRoot('dist', `${name}.stamp`)
    const digest = digestOf(inputs)
    if (existsSync(fromRoot(folder)) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return
    console.error(`Building the ${name} …`)
    for (const path of [stamp, fromRoot(folder)]) rmSync(path, { recursive: true, force: true })
    mkdirSync(fromRoot(folder), { recursive: true })
    await build(fromRoot(folder))
    writeFileSync(stamp, digest)
  })
  await Promise.all(builds)
}

if (import.meta.main) await buildStale()
