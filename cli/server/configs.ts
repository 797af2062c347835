import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeNote } from '../files.ts'
import { fromPackage } from '../package-files.ts'

/** A wrangler.toml as the build writes it out, with its paths from the package's root. */
export interface WorkerConfig {
  main: string
  assets: { directory: string }
  vars?: Record<string, unknown>
}

/**
 * Writes both Workers' configs into `folder`, and gives their paths. wrangler keeps scratch files beside
 * a config and reads `.dev.vars` there, and an installed package is not ours to write in.
 * It takes the values of `secrets` from its environment, so they are in no file and on no command line.
 */
export function writeConfigs(folder: string, vars: Record<string, string>, secrets: string[]): string[] {
  const configs = JSON.parse(readFileSync(fromPackage('dist/config/workers.json'), 'utf8')) as WorkerConfig[]
  return configs.map((config, i) => {
    const path = join(folder, `worker-${i}.json`)
    writeNote(path, {
      ...config,
      main: fromPackage(config.main),
      assets: { ...config.assets, directory: fromPackage(config.assets.directory) },
      ...(i === 0 && { vars: { ...config.vars, ...vars }, secrets: { required: secrets } }),
    })
    return path
  })
}
