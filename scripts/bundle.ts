import { copyFile, readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { build, type Metafile, type Plugin } from 'esbuild'
import { fromRoot } from './paths.ts'

/** The source files that have code in a bundle. */
export const filesIn = ({ outputs }: Metafile): string[] =>
  Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs))

/** workerd takes wasm only as a module of its own, so each goes beside the bundle. */
const wasmBeside = (folder: string): Plugin => ({
  name: 'wasm-beside',
  setup(bundler) {
    bundler.onResolve({ filter: /\.wasm$/ }, async ({ path }) => {
      await copyFile(
        fromRoot(path.startsWith('generated/') ? 'dist' : 'node_modules', path),
        join(folder, basename(path)),
      )
      return { path: `./${basename(path)}`, external: true }
    })
  },
})

/** See canvas/editor/tiptap.ts. */
const labelsAsJson: Plugin = {
  name: 'labels-as-json',
  setup(bundler) {
    let isApplied = false
    bundler.onResolve({ filter: /^@tiptap\/core$/ }, ({ importer }) => {
      if (!/tldraw.dist-esm.lib.utils.text.richText\.mjs$/.test(importer)) return undefined
      isApplied = true
      return { path: fromRoot('canvas/editor/tiptap.ts') }
    })
    bundler.onEnd(({ errors }) =>
      isApplied || errors.length > 0 ? {} : { errors: [{ text: "tldraw's rich-text module has moved" }] },
    )
  },
}

/** resvg's wrapper holds its one instance for good, and wasm memory never shrinks. As a function, each call has its own. */
const resvgAsFactory: Plugin = {
  name: 'resvg-as-factory',
  setup(bundler) {
    bundler.onLoad({ filter: /@resvg.resvg-wasm.index\.mjs$/ }, async ({ path }) => {
      const source = (await readFile(path, 'utf8')).replace(/^export \{[^}]*\};/m, '')
      return {
        contents: `export default async function (module) {${source}\nawait initWasm(module); return { Resvg: Resvg2, memory: wasm.memory } }`,
      }
    })
  },
}

/** Mermaid gets a page of its own in place of a browser's globals, and goes without the libraries that need a real one. */
const mermaidWithoutBrowser: Plugin = {
  name: 'mermaid-without-browser',
  setup(bundler) {
    const page = JSON.stringify(fromRoot('studio/diagram/page.ts'))
    bundler.onLoad(
      {
        filter:
          /node_modules.(mermaid|d3-selection|roughjs|@upsetjs.venn\.js).(dist|src|build|bundled)\b.*\.m?js$/,
      },
      async ({ path }) => ({
        contents: `import { CSSStyleSheet, document, screen, setTimeout, window } from ${page};${await readFile(path, 'utf8')}`,
      }),
    )
    // Its loop of animation frames would never end.
    bundler.onLoad({ filter: /node_modules.cytoscape.dist.*\.mjs$/ }, async ({ path }) => ({
      contents: `const window = undefined, setTimeout = () => 0;${await readFile(path, 'utf8')}`,
    }))
    const cytoscape = fromRoot('studio/diagram/cytoscape.ts')
    bundler.onResolve({ filter: /^cytoscape$/ }, ({ importer }) =>
      importer === cytoscape ? undefined : { path: cytoscape },
    )
    bundler.onResolve({ filter: /^dompurify$/ }, () => ({ path: fromRoot('studio/purify.ts') }))
    bundler.onResolve({ filter: /^(katex|cytoscape-cose-bilkent)$/ }, () => ({
      path: fromRoot('studio/unused.ts'),
    }))
  },
}

/** Bundles one Worker ahead of time, so that wrangler has nothing to build when it starts. */
export async function bundleWorker(name: 'worker' | 'studio', folder: string): Promise<string[]> {
  const { metafile } = await build({
    metafile: true,
    entryPoints: [fromRoot(name, 'index.ts')],
    outdir: folder,
    // workerd compiles a module when it is first imported, so what is loaded on need costs a start nothing.
    splitting: true,
    bundle: true,
    format: 'esm',
    target: 'es2024',
    conditions: ['workerd', 'worker', 'browser'],
    external: ['cloudflare:*', 'node:*'],
    // The agents package imports mimetext, whose build for Node needs Node's modules.
    alias: { generated: fromRoot('dist/generated'), mimetext: 'mimetext/browser' },
    loader: { '.sql': 'text', '.txt': 'text', '.md': 'text' },
    define: { 'process.env.NODE_ENV': '"production"' },
    // Names are kept, so that a logged error says where it came from.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    legalComments: 'eof',
    logLevel: 'error',
    plugins: [wasmBeside(folder), labelsAsJson, resvgAsFactory, mermaidWithoutBrowser],
  })
  return filesIn(metafile)
}
