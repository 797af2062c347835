import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { build } from 'esbuild'
import { callbackWasm } from './callback-wasm.ts'
import { editorApi } from './editor-api.ts'
import { meterWasm } from './meter-wasm.ts'
import { patchResvg } from './patch-resvg.ts'
import { fromRoot } from './paths.ts'

/** Makes the files that the Workers import as `generated/…`. */
export async function generate(folder: string): Promise<void> {
  const quickjs = await readFile(
    fromRoot('node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm'),
  )
  await writeFile(join(folder, 'quickjs.wasm'), meterWasm(quickjs))
  const resvg = await readFile(fromRoot('node_modules/@resvg/resvg-wasm/index_bg.wasm'))
  await writeFile(join(folder, 'resvg.wasm'), patchResvg(resvg))
  // HarfBuzz's callbacks for move, line, quadratic, cubic and close.
  await writeFile(
    join(folder, 'pen.wasm'),
    callbackWasm([2, 2, 4, 6, 0].map((floats) => `iii${'f'.repeat(floats)}i`)),
  )
  await writeFile(join(folder, 'editor-api.json'), JSON.stringify(await editorApi()))
  await build({
    entryPoints: [fromRoot('canvas/script/guest/prelude.ts')],
    outfile: join(folder, 'prelude.txt'),
    bundle: true,
    minify: true,
    keepNames: true,
    target: 'es2023',
    // Only the three classes, from their own files: the package's index brings a browser's worth with it.
    alias: { 'tldraw-primitives': fromRoot('node_modules/@tldraw/editor/dist-esm/lib/primitives') },
    logLevel: 'error',
  })
}
