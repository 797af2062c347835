import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import type { Rolldown } from 'vite'
import { fromRoot } from './paths.ts'

interface Target {
  /** Its folder, which is emptied before a build. */
  folder: string
  inputs: string[]
  /** Gives the files that it has bundled, if it bundles any. */
  build(folder: string): Promise<string[] | void>
}

const NOTICES = fromRoot('THIRD_PARTY_NOTICES')
const bundledListOf = (name: string): string => fromRoot('dist', `${name}.bundled.json`)

const SHARED = ['package.json', 'package-lock.json', 'protocol']

/** The builders are loaded on need, as a start with nothing to build should not wait for them. */
const GENERATED: Target = {
  folder: 'dist/generated',
  inputs: [
    'package-lock.json',
    'scripts/generate.ts',
    'scripts/callback-wasm.ts',
    'scripts/editor-api.ts',
    'scripts/meter-wasm.ts',
    'scripts/patch-resvg.ts',
    'canvas/script',
  ],
  build: async (folder) => (await import('./generate.ts')).generate(folder),
}

const TARGETS: Record<string, Target> = {
  worker: {
    folder: 'dist/worker',
    inputs: [
      ...SHARED,
      ...GENERATED.inputs,
      'scripts/bundle.ts',
      'canvas',
      'cards',
      'durable-objects',
      'migrations',
      'shapes',
      'skills',
      'worker',
    ],
    build: async (folder) => (await import('./bundle.ts')).bundleWorker('worker', folder),
  },
  studio: {
    folder: 'dist/studio',
    inputs: [...SHARED, ...GENERATED.inputs, 'scripts/bundle.ts', 'canvas', 'cards', 'shapes', 'studio'],
    build: async (folder) => (await import('./bundle.ts')).bundleWorker('studio', folder),
  },
  client: {
    folder: 'dist/client/app',
    inputs: [...SHARED, 'cards', 'shapes', 'client'],
    async build() {
      const { build } = await import('vite')
      const { output } = (await build({
        configFile: fromRoot('client/vite.config.ts'),
      })) as Rolldown.RolldownOutput
      return output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
    },
  },
  chat: {
    folder: 'dist/client/chat',
    inputs: [...SHARED, 'scripts/bundle.ts', 'scripts/bundle-chat.ts', 'client/chat'],
    build: async (folder) => (await import('./bundle-chat.ts')).bundleChat(folder),
  },
  apps: {
    folder: 'dist/client/app-runtime',
    inputs: [
      'package-lock.json',
      'protocol/app-runtime.ts',
      'scripts/bundle-app-runtime.ts',
      'cards/app/runtime.tsx',
    ],
    build: async (folder) => (await import('./bundle-app-runtime.ts')).bundleAppRuntime(folder),
  },
  cli: {
    folder: 'dist/cli',
    inputs: [
      ...SHARED,
      'scripts/bundle.ts',
      'scripts/bundle-command.ts',
      'cli',
      'shapes',
      'docs/gallery/c4.json',
    ],
    build: async (folder) => (await import('./bundle-command.ts')).bundleCommand(folder),
  },
  config: {
    folder: 'dist/config',
    inputs: ['package-lock.json', 'scripts/worker-configs.ts', 'wrangler.toml', 'wrangler.studio.toml'],
    build: async (folder) => (await import('./worker-configs.ts')).writeWorkerConfigs(folder),
  },
  fonts: {
    folder: 'dist/client/fonts',
    inputs: [
      'package-lock.json',
      'scripts/fonts.ts',
      'scripts/subset-font.ts',
      'protocol/fonts.ts',
      'canvas/text/font-files.ts',
      'scripts/icons.ts',
      'scripts/icon-aliases.ts',
      'shapes/icons/files.ts',
    ],
    // The icons are here too, since this folder is all that the studio can read.
    async build(folder) {
      await (await import('./fonts.ts')).buildFonts(folder)
      await (await import('./icons.ts')).buildIcons(folder)
    },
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

async function buildIfStale(name: string, { folder, inputs, build }: Target): Promise<void> {
  const stamp = fromRoot('dist', `${name}.stamp`)
  const digest = digestOf(inputs)
  const isBuilt = [fromRoot(folder), bundledListOf(name), stamp].every(existsSync)
  if (isBuilt && readFileSync(stamp, 'utf8') === digest) return
  console.error(`Building ${folder} …`)
  for (const path of [stamp, NOTICES, fromRoot(folder)]) rmSync(path, { recursive: true, force: true })
  mkdirSync(fromRoot(folder), { recursive: true })
  writeFileSync(bundledListOf(name), JSON.stringify((await build(fromRoot(folder))) ?? []))
  writeFileSync(stamp, digest)
}

/** Builds whatever is missing, or was built from other sources. */
export async function buildStale(): Promise<void> {
  await buildIfStale('generated', GENERATED)
  await Promise.all(Object.entries(TARGETS).map(([name, target]) => buildIfStale(name, target)))
  if (existsSync(NOTICES)) return
  const bundled = Object.keys(TARGETS).flatMap(
    (name) => JSON.parse(readFileSync(bundledListOf(name), 'utf8')) as string[],
  )
  await (await import('./notices.ts')).writeNotices(NOTICES, bundled)
}

/** Builds one target, for the `[build]` of a wrangler.toml. Both Workers may build at once, so their shared files are locked. */
async function buildOnly(name: string): Promise<void> {
  const target = TARGETS[name]
  if (!target) throw new Error(`The targets are ${Object.keys(TARGETS).join(', ')}.`)
  mkdirSync(fromRoot('dist'), { recursive: true })
  const { lock } = await import('../cli/lock.ts')
  const unlock = await lock(fromRoot('dist/generated.lock'))
  await buildIfStale('generated', GENERATED).finally(unlock)
  await buildIfStale(name, target)
}

if (import.meta.main) await (process.argv[2] ? buildOnly(process.argv[2]) : buildStale())
