import { writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { unstable_getMiniflareWorkerOptions, unstable_readConfig } from 'wrangler'
import type { WorkerConfig } from '../cli/server/runtime.ts'
import { fromRoot, ROOT } from './paths.ts'

/** Both Workers' wrangler settings as Miniflare's options, the public Worker's first, so that a start need not load wrangler. */
export async function writeWorkerConfigs(folder: string): Promise<void> {
  const configs = ['wrangler.toml', 'wrangler.studio.toml'].map((file): WorkerConfig => {
    const config = unstable_readConfig({ config: fromRoot(file) })
    const { workerOptions, main } = unstable_getMiniflareWorkerOptions(config)
    const { rootPath: _, modulesRules: _rules, assets, ...options } = workerOptions as WorkerConfig['options']
    return {
      main: relative(ROOT, main!),
      options: {
        ...options,
        name: config.name,
        assets: assets && { ...assets, directory: relative(ROOT, assets.directory) },
      },
    }
  })
  writeFileSync(join(folder, 'workers.json'), JSON.stringify(configs))
}
