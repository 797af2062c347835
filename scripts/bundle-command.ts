import { copyFileSync } from 'node:fs'
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { build, type BuildOptions } from 'esbuild'
import manifest from '../package.json' with { type: 'json' }
import { filesIn } from './bundle.ts'
import { fromRoot, ROOT } from './paths.ts'

/** Bundles the command and the typed client. Node does not run TypeScript from inside node_modules. */
export async function bundleCommand(folder: string): Promise<string[]> {
  const options = {
    metafile: true,
    bundle: true,
    format: 'esm',
    outdir: folder,
    platform: 'node',
    target: 'node22',
    logLevel: 'error',
  } satisfies BuildOptions
  const [command, client] = await Promise.all([
    build({
      ...options,
      entryPoints: { bin: fromRoot('cli/bin.ts'), pi: fromRoot('cli/pi/extension.ts') },
      // jsonc-parser's main file requires its parts in a way that cannot be bundled.
      alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
      // A command then loads only the libraries that it uses.
      splitting: true,
      // It runs a script from its own folder.
      external: ['open'],
    }),
    build({
      ...options,
      entryPoints: { client: fromRoot('cli/client.ts'), runtime: fromRoot('cli/server/runtime.ts') },
      external: Object.keys(manifest.dependencies),
    }),
    promisify(execFile)(process.execPath, [
      fromRoot('node_modules/typescript/bin/tsc'),
      ...[
        '--project',
        fromRoot('cli/tsconfig.types.json'),
        '--rootDir',
        ROOT,
        '--outDir',
        join(folder, 'types'),
      ],
    ]),
  ])
  copyFileSync(fromRoot('cli/copilot/extension.mjs'), join(folder, 'copilot-extension.mjs'))
  return [...filesIn(command.metafile), ...filesIn(client.metafile)]
}
