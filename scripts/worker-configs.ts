import { writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { experimental_readRawConfig } from 'wrangler'
import type { WorkerConfig } from '../cli/server/configs.ts'
import { fromRoot } from './paths.ts'

/** Both wrangler.toml files as JSON, the public Worker's first, for the launcher to fill in. */
export async function writeWorkerConfigs(folder: string): Promise<void> {
  const configs = ['.', 'studio'].map((home): WorkerConfig => {
    const config = experimental_readRawConfig({ config: fromRoot(home, 'wrangler.toml') })
      .rawConfig as WorkerConfig
    return {
      ...config,
      main: posix.join(home, config.main),
      assets: { ...config.assets, directory: posix.join(home, config.assets.directory) },
    }
  })
  writeFileSync(join(folder, 'workers.json'), JSON.stringify(configs))
}
