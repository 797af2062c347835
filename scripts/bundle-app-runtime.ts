import { build, type Plugin } from 'esbuild'
import { APP_MODULES } from '../protocol/app-runtime.ts'
import { filesIn } from './bundle.ts'
import { fromRoot } from './paths.ts'

const OPTIONS = { bundle: true, minify: true, metafile: true, jsx: 'automatic', logLevel: 'error' } as const

/** A library uses the React that is in the page already. */
const sharedReact: Plugin = {
  name: 'shared-react',
  setup(bundler) {
    bundler.onResolve({ filter: /^react/ }, ({ path }) =>
      Object.hasOwn(APP_MODULES, path) ? { path, namespace: 'shared' } : undefined,
    )
    bundler.onLoad({ filter: /./, namespace: 'shared' }, ({ path }) => ({
      contents: `module.exports = drawroomApp.modules['${path}']`,
    }))
  },
}

/** The libraries of app cards, each as a plain script. A page inlines those that its app imports. */
export async function bundleAppRuntime(folder: string): Promise<string[]> {
  const libraries = Object.entries(APP_MODULES).filter(([, file]) => file !== 'react')
  const built = await Promise.all([
    build({
      ...OPTIONS,
      entryPoints: { react: fromRoot('cards/app/runtime.tsx'), tailwind: '@tailwindcss/browser' },
      absWorkingDir: fromRoot(),
      outdir: folder,
    }),
    ...libraries.map(([name, file]) =>
      build({
        ...OPTIONS,
        stdin: {
          contents: `import * as all from '${name}'; drawroomApp.modules['${name}'] = all`,
          resolveDir: fromRoot(),
        },
        plugins: [sharedReact],
        outfile: `${folder}/${file}.js`,
      }),
    ),
  ])
  return built.flatMap(({ metafile }) => filesIn(metafile)).filter((file) => file.includes('node_modules'))
}
