import { readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

interface Modules {
  modulesRoot: string
  modules: { type: 'ESModule' | 'CompiledWasm'; path: string }[]
}

/** A built Worker's files as Miniflare takes them: the main module first. */
export function modulesOf(main: string): Modules {
  const folder = dirname(main)
  const others = readdirSync(folder).filter((name) => /\.(js|wasm)$/.test(name) && name !== basename(main))
  return {
    modulesRoot: folder,
    modules: [basename(main), ...others].map((name) => ({
      type: name.endsWith('.js') ? 'ESModule' : 'CompiledWasm',
      path: join(folder, name),
    })),
  }
}
